import { PROMPT_PRESETS, SUMMARY_PROMPT } from '../agents/llm/presets';
import { resolveCosts } from '../exchange/costs';
import { rulesOf } from '../exchange/terms';
import { amountText, VENUES } from '../exchange/venue';
import { type Dataset, findSeries, type NamedWindow } from '../market/dataset';
import { timesBetween } from '../market/time';
import { parseOrThrow, withoutUndefined, type z } from '../schema';
import { type AgentSetup, type Setup, specSchema } from './spec';

export const SANDBOX_DEFAULTS = { dataset: 'us-tech', window: 'autumn-2008' };

export type CheckedSpec = z.infer<typeof specSchema> & { dataset: string };

/** With neither a dataset nor dates, the spec gets the sandbox's short default window. */
export function checkSpec(input: unknown): CheckedSpec {
  const spec = parseOrThrow(specSchema, input, 'Bad run spec');
  const placed = spec.dataset ?? spec.start ?? spec.end;
  const window = spec.window ?? (placed === undefined ? SANDBOX_DEFAULTS.window : undefined);
  return { ...spec, dataset: spec.dataset ?? SANDBOX_DEFAULTS.dataset, window };
}

function findWindow(dataset: Dataset, id: string): NamedWindow {
  const named = dataset.windows.find((candidate) => candidate.id === id);
  if (named) return named;
  throw new Error(
    `Dataset "${dataset.id}" has no window "${id}". It has ${dataset.windows.map((one) => one.id).join(', ')}.`,
  );
}

function resolveAgent(agent: CheckedSpec['agent']): AgentSetup {
  if (agent.kind !== 'llm') return agent;
  const { prompt, prompts, price, ...settings } = agent;
  const preset = PROMPT_PRESETS[agent.preset];
  const trader = {
    system: prompts?.trader?.system ?? prompt ?? preset.system,
    user: prompts?.trader?.user ?? preset.user,
  };
  return {
    ...settings,
    prompts: { trader, summary: { user: prompts?.summary?.user ?? SUMMARY_PROMPT } },
    price: price ?? null,
  };
}

export function resolveSpec(spec: CheckedSpec, dataset: Dataset): Setup {
  const named = spec.window === undefined ? undefined : findWindow(dataset, spec.window);
  const start = spec.start ?? named?.start ?? dataset.first;
  const end = spec.end ?? named?.end ?? dataset.last;
  if (spec.start && spec.end && start > end)
    throw new Error(`The start, ${start}, is after the end, ${end}.`);
  if (timesBetween(dataset.times, start, end).length === 0) {
    throw new Error(
      `"${dataset.name}" has no bars from ${start} to ${end}. It covers ${dataset.first} to ${dataset.last}.`,
    );
  }
  const symbols = [...new Set(spec.symbols ?? dataset.symbols)];
  const listed = symbols.filter(
    (symbol) => timesBetween(findSeries(dataset, symbol).time, start, end).length > 0,
  );
  if (listed.length === 0)
    throw new Error(`There are no bars for ${symbols.join(', ')} from ${start} to ${end}.`);

  const { benchmark, cash, venue = dataset.venue, guardrails, disturbances, seed, repeat } = spec;
  const { name, mostCash, defaultCosts } = VENUES[venue];
  if (cash > mostCash)
    throw new Error(
      `On the venue "${name}", the starting cash is at most ${amountText(VENUES[venue], mostCash, 0)}.`,
    );
  const costs = resolveCosts(spec.costs ?? defaultCosts);
  return {
    benchmark,
    dataset: dataset.id,
    symbols,
    start,
    end,
    cash,
    venue,
    rules: { ...rulesOf(venue), ...withoutUndefined(spec.rules ?? {}) },
    guardrails,
    disturbances,
    seed,
    repeat,
    costs,
    agent: resolveAgent(spec.agent),
  };
}
