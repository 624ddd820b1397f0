import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { BUILT_IN } from '../../../datasets/catalogue';
import { PROMPT_PRESETS } from '../../agents/llm/presets';
import { COST_PRESETS, type Costs } from '../../exchange/costs';
import type { DatasetInfo, NamedWindow } from '../../market/dataset';
import type { Price } from '../../models/settings';
import { SANDBOX_DEFAULTS } from '../../run/resolve';
import {
  type LlmSetup,
  type PromptPair,
  type PromptPresetId,
  type RunSpec,
  type Setup,
  specSchema,
} from '../../run/spec';

type LlmSettings = Omit<LlmSetup, 'kind' | 'prompts' | 'price'>;

/** The set-up and the prompts on the workbench. Every change is saved at once. */
export interface Draft
  extends LlmSettings,
    Pick<Setup, 'dataset' | 'start' | 'end' | 'symbols' | 'cash' | 'seed' | 'repeat' | 'costs'> {
  agent: 'demo' | 'buy-and-hold' | 'momentum' | 'sma-cross' | 'llm';
  crossover: { fast: number; slow: number; quantity: number };
  /** Each built-in prompt keeps its own edits. */
  edits: Partial<Record<PromptPresetId, Partial<PromptPair>>>;
  /** Prices that the user entered, by `priceKey`. */
  prices: Record<string, { input: number | null; output: number | null }>;
  spendCap: number | null;
}

function llmSettingsOf(source: LlmSettings): LlmSettings {
  const {
    connection,
    model,
    preset,
    temperature,
    reasoningEffort,
    maxOutputTokens,
    decideEvery,
    historyBars,
    maxAttempts,
  } = source;
  return {
    connection,
    model,
    preset,
    temperature,
    reasoningEffort,
    maxOutputTokens,
    decideEvery,
    historyBars,
    maxAttempts,
  };
}

function firstDraft(): Draft {
  const { cash, seed, repeat, agent } = specSchema.parse({
    agent: { kind: 'llm', connection: '', model: 'unset' },
  });
  const [info] = BUILT_IN.filter(({ id }) => id === SANDBOX_DEFAULTS.dataset);
  const [{ start, end }] = info.windows.filter(({ id }) => id === SANDBOX_DEFAULTS.window);
  const costs: Costs = COST_PRESETS[SANDBOX_DEFAULTS.costs].costs;
  return {
    ...llmSettingsOf(agent as LlmSettings),
    ...{ dataset: info.id, symbols: info.symbols, start, end, cash, seed, repeat, costs },
    model: '',
    agent: 'demo',
    crossover: { fast: 10, slow: 30, quantity: 100 },
    edits: {},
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

/** A cap is in dollars, so it goes into the spec only with a price. */
export function specOf(draft: Draft, price: Price | null = null): RunSpec {
  const { dataset, start, end, symbols, cash, seed, repeat, costs, agent: kind } = draft;
  const market = { dataset, start, end, symbols, cash, seed, repeat, costs };
  if (kind === 'sma-cross') return { ...market, agent: { kind, ...draft.crossover } };
  if (kind !== 'llm') return { ...market, agent: { kind } };
  const agent = { kind, ...llmSettingsOf(draft), prompts: { trader: promptsOf(draft) }, price };
  return { ...market, agent, spendCap: price && draft.spendCap };
}

/** Puts a dataset on the workbench, in its first named window or else whole. */
export function chooseDataset(
  info: DatasetInfo,
  { start, end }: Pick<NamedWindow, 'start' | 'end'> = info.windows[0] ?? {
    start: info.first,
    end: info.last,
  },
): void {
  updateDraft({ dataset: info.id, start, end, symbols: info.symbols });
}

/** Puts a run's set-up on the workbench, its prompt included. */
export function adoptSetup({ dataset, start, end, symbols, cash, seed, repeat, costs, agent }: Setup): void {
  updateDraft({ dataset, start, end, symbols, cash, seed, repeat, costs });
  if (agent.kind === 'orders') return;
  updateDraft({ agent: agent.kind });
  if (agent.kind === 'sma-cross')
    updateDraft({ crossover: { fast: agent.fast, slow: agent.slow, quantity: agent.quantity } });
  if (agent.kind !== 'llm') return;
  updateDraft(llmSettingsOf(agent));
  editPrompt(agent.preset, agent.prompts.trader);
}
