import { BENCHMARKS } from '../benchmarks/catalogue';
import { scoreMemory } from '../benchmarks/livemace/memory/score';
import { scoreCalls, scoreRouting } from '../benchmarks/livemace/routing/score';
import { scoreRules } from '../benchmarks/livemace/rules/score';
import { scoreTeam } from '../benchmarks/livemace/team/score';
import { type Log, sliceLog } from '../run/log';
import type { BenchmarkId, Setup } from '../run/spec';
import { scoresFor } from './meanings';
import { type Round, roundsOf, type Samples, type Scorer } from './scores';

const OWN: Partial<Record<BenchmarkId, Scorer>> = {
  'livemace-tools': scoreRouting,
  'livemace-memory': scoreMemory,
  'livemace-rules': scoreRules,
  'livemace-multi-agent': scoreTeam,
};

/** Calls are scored wherever there are tools, and each mechanism adds its own. */
export function objectiveSamples(rounds: Round[], setup: Setup): Samples {
  return {
    ...(BENCHMARKS[setup.benchmark].scaffold.usesTools && scoreCalls(rounds, setup)),
    ...OWN[setup.benchmark]?.(rounds, setup),
  };
}

/** Undefined where there is nothing to score. */
export function samplesOfRun(setup: Setup, log: Log): Samples | undefined {
  const ids: string[] = scoresFor(setup);
  if (ids.length === 0 || !log.events.some(({ type }) => type === 'attempt' || type === 'audit'))
    return undefined;
  const all = objectiveSamples(roundsOf(sliceLog(log, setup.warmUpSteps)), setup);
  return Object.fromEntries(Object.entries(all).filter(([id]) => ids.includes(id)));
}
