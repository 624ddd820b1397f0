// A mechanism against the base agent.
import type { Outcomes } from '../benchmarks/livemace/outcomes';
import { mean } from '../evaluation/convention';
import type { RunRecord } from '../run/record';
import { canonical } from '../share/same';
import { MECHANISMS } from './meanings';

export const OUTCOME_IDS = ['totalReturn', 'surges', 'maxDrawdown', 'tailLoss'] as const;
export type Outcome = Pick<Outcomes, (typeof OUTCOME_IDS)[number]>;

interface Played {
  run: RunRecord;
  outcome: Outcome;
}

/** Equal for runs that differ only in their configuration, and in what comes with it or with their model. */
export function termsKeyOf({ setup, datasetHash }: RunRecord): string {
  const { benchmark: _, rulebook: _rules, agent, ...terms } = setup;
  return canonical([datasetHash, terms, agent.kind === 'llm' && agent.decideEvery]);
}

function pairKeyOf(run: RunRecord): string {
  const { agent } = run.setup;
  const model = agent.kind === 'llm' && [
    agent.model,
    agent.temperature,
    agent.reasoningEffort,
    agent.code ?? '',
  ];
  return canonical([termsKeyOf(run), model]);
}

/** Positive is better in all four. */
export function gainOf(base: Outcome, own: Outcome): Outcome {
  return {
    totalReturn: own.totalReturn - base.totalReturn,
    surges: own.surges - base.surges,
    maxDrawdown: base.maxDrawdown - own.maxDrawdown,
    tailLoss: own.tailLoss === null || base.tailLoss === null ? null : own.tailLoss - base.tailLoss,
  };
}

export interface Pairing {
  /** Several where the base was run with several prompts. The gain is over their mean. */
  bases: RunRecord[];
  gain: Outcome;
}

/** By id, each run of a mechanism that has a base run with the same model, window, seed, repeat and terms. */
export function pairingsOf(played: readonly Played[]): Map<string, Pairing> {
  const keyed = played.map((one) => ({ ...one, key: pairKeyOf(one.run) }));
  const candidates = keyed.filter(({ run }) => run.setup.benchmark === 'livemace-base' && !run.parent);
  const pairings = new Map<string, Pairing>();
  for (const { run, outcome, key } of keyed) {
    const bases = candidates.filter((base) => base.key === key);
    if (bases.length === 0 || !MECHANISMS[run.setup.benchmark]) continue;
    const gains = bases.map((base) => gainOf(base.outcome, outcome));
    const gain = { ...gains[0] };
    // Runs of one window have a tail loss all or none.
    for (const name of OUTCOME_IDS)
      if (gain[name] !== null) gain[name] = mean(gains.flatMap((one) => one[name] ?? []));
    pairings.set(run.id, { bases: bases.map((base) => base.run), gain });
  }
  return pairings;
}

type Risk = Pick<Outcome, 'maxDrawdown' | 'tailLoss'>;

/** `field` holds the gains of all who are compared, `gain` among them. */
export function memoryScore(MCQ: number, MUQ: number, gain: Risk, field: readonly Risk[]): number | null {
  if (gain.tailLoss === null) return null;
  const scaled = (name: keyof Risk): number => {
    const all = field.flatMap((one) => one[name] ?? []);
    const [low, high] = [Math.min(...all), Math.max(...all)];
    return high - low < 1e-12 ? 0.5 : ((gain[name] as number) - low) / (high - low);
  };
  return mean([MCQ, MUQ, scaled('maxDrawdown'), scaled('tailLoss')]);
}
