import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { BUILT_IN } from '../../../datasets/catalogue';
import { PROMPT_PRESETS, SUMMARY_PROMPT } from '../../agents/llm/presets';
import { COST_PRESETS } from '../../exchange/cost-presets';
import { rulesOf } from '../../exchange/terms';
import { VENUES } from '../../exchange/venue';
import type { DatasetInfo, NamedWindow } from '../../market/dataset';
import type { VenueId } from '../../market/hours';
import type { Price } from '../../models/settings';
import { SANDBOX_DEFAULTS } from '../../run/resolve';
import {
  type AgentSetup,
  type LlmSetup,
  type PromptPair,
  type PromptPresetId,
  type RunSpec,
  type Setup,
  specSchema,
} from '../../run/spec';

const LLM_FIELDS = [
  'connection',
  'model',
  'preset',
  'temperature',
  'reasoningEffort',
  'maxOutputTokens',
  'decideEvery',
  'historyBars',
  'history',
  'historySteps',
  'maxAttempts',
] as const;
const MARKET_FIELDS = [
  'dataset',
  'start',
  'end',
  'symbols',
  'cash',
  'seed',
  'repeat',
  'venue',
  'rules',
  'costs',
  'guardrails',
  'disturbances',
] as const;

/** The set-up and the prompts on the workbench. Every change is saved at once. */
export interface Draft
  extends Pick<LlmSetup, (typeof LLM_FIELDS)[number]>,
    Pick<Setup, (typeof MARKET_FIELDS)[number]> {
  agent: Exclude<AgentSetup['kind'], 'orders'>;
  crossover: { fast: number; slow: number; quantity: number | null };
  /** Each built-in prompt keeps its own edits. */
  edits: Partial<Record<PromptPresetId, Partial<PromptPair>>>;
  /** Null follows the built-in text. */
  summaryPrompt: string | null;
  /** Prices that the user entered, by `priceKey`. */
  prices: Record<string, { input: number | null; output: number | null }>;
  spendCap: number | null;
}

function pick<T, K extends keyof T>(source: T, keys: readonly K[]): Pick<T, K> {
  return Object.fromEntries(keys.map((key) => [key, source[key]])) as Pick<T, K>;
}

/** A venue with its own rules and costs. */
export function venueDefaults(venue: VenueId): Pick<Draft, 'venue' | 'rules' | 'costs'> {
  return { venue, rules: rulesOf(venue), costs: COST_PRESETS[VENUES[venue].defaultCosts].costs };
}

function firstDraft(): Draft {
  const { agent, ...spec } = specSchema.parse({ agent: { kind: 'llm', connection: '', model: 'unset' } });
  const [info] = BUILT_IN.filter(({ id }) => id === SANDBOX_DEFAULTS.dataset);
  const [{ start, end }] = info.windows.filter(({ id }) => id === SANDBOX_DEFAULTS.window);
  return {
    ...pick(agent as LlmSetup, LLM_FIELDS),
    ...pick(spec, ['cash', 'seed', 'repeat', 'guardrails', 'disturbances']),
    ...{ dataset: info.id, symbols: info.symbols, start, end },
    ...venueDefaults(info.venue),
    model: '',
    agent: 'demo',
    crossover: { fast: 10, slow: 30, quantity: null },
    edits: {},
    summaryPrompt: null,
    prices: {},
    spendCap: 1,
  };
}

const STORAGE_KEY = 'tapebench-draft';

export const useDraft = create<Draft>()(persist(firstDraft, { name: STORAGE_KEY, version: 1 }));

// Otherwise an idle tab's next change would write its stale prompt over another tab's edits.
addEventListener('storage', ({ key }) => {
  if (key === STORAGE_KEY) void useDraft.persist.rehydrate();
});

export const updateDraft: (change: Partial<Draft>) => void = useDraft.setState;

export function promptsOf({ preset, edits }: Pick<Draft, 'preset' | 'edits'>): PromptPair {
  return { ...PROMPT_PRESETS[preset], ...edits[preset] };
}

export function editPrompt(preset: PromptPresetId, change: Partial<PromptPair>): void {
  const { edits } = useDraft.getState();
  const merged = Object.entries({ ...edits[preset], ...change }) as [keyof PromptPair, string][];
  // An unedited prompt is not stored, so that it follows later improvements to the built-in one.
  const changed = merged.filter(([role, text]) => text !== PROMPT_PRESETS[preset][role]);
  updateDraft({ edits: { ...edits, [preset]: Object.fromEntries(changed) } });
}

export function priceKey({ connection, model }: Pick<Draft, 'connection' | 'model'>): string {
  return JSON.stringify([connection, model]);
}

export function editSummaryPrompt(text: string): void {
  updateDraft({ summaryPrompt: text === SUMMARY_PROMPT ? null : text });
}

/** A cap is in dollars, so it goes into the spec only with a price. */
export function specOf(draft: Draft, price: Price | null = null): RunSpec {
  const { agent: kind } = draft;
  const market = pick(draft, MARKET_FIELDS);
  if (kind === 'sma-cross') return { ...market, agent: { kind, ...draft.crossover } };
  if (kind !== 'llm') return { ...market, agent: { kind } };
  const prompts = {
    trader: promptsOf(draft),
    summary: { user: (draft.history === 'summary' ? draft.summaryPrompt : null) ?? SUMMARY_PROMPT },
  };
  return {
    ...market,
    agent: { kind, ...pick(draft, LLM_FIELDS), prompts, price },
    spendCap: price && draft.spendCap,
  };
}

/** Puts a dataset on the workbench, in its first named window or else whole. Another dataset brings its symbols and venue. */
export function chooseDataset(
  info: DatasetInfo,
  { start, end }: Pick<NamedWindow, 'start' | 'end'> = info.windows[0] ?? {
    start: info.first,
    end: info.last,
  },
): void {
  const { dataset, venue } = useDraft.getState();
  const own = { symbols: info.symbols, ...(info.venue !== venue && venueDefaults(info.venue)) };
  updateDraft({ dataset: info.id, start, end, ...(info.id !== dataset && own) });
}

/** Puts a run's set-up on the workbench, its prompt included. */
export function adoptSetup(setup: Setup): void {
  const { agent } = setup;
  updateDraft(pick(setup, MARKET_FIELDS));
  if (agent.kind === 'orders') return;
  updateDraft({ agent: agent.kind });
  if (agent.kind === 'sma-cross')
    updateDraft({ crossover: { fast: agent.fast, slow: agent.slow, quantity: agent.quantity ?? null } });
  if (agent.kind !== 'llm') return;
  updateDraft(pick(agent, LLM_FIELDS));
  editPrompt(agent.preset, agent.prompts.trader);
  if (agent.history === 'summary') editSummaryPrompt(agent.prompts.summary.user);
}
