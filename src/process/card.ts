import { outcomesOf } from '../benchmarks/livemace/outcomes';
import { callsOf } from '../benchmarks/livemace/routing/calls';
import { scoredPart, startingMoney } from '../evaluation/scoring';
import { CASES } from '../judge/cases';
import type { Topic } from '../judge/topics';
import type { Log } from '../run/log';
import type { RunRecord } from '../run/record';
import { strideOf } from '../run/spec';
import { topicsFor } from './meanings';
import { samplesOfRun } from './objective';
import type { Outcome } from './paired';
import { hasFailed, roundsOf, type Samples } from './scores';

/** Over which returns surges and tail loss are measured. */
export type Period = 'bar' | 'round';

/** What a run's log says of its process. The judges' marks are kept apart, since they change. */
export interface ProcessCard {
  run: RunRecord;
  samples: Samples;
  rounds: number;
  failedRounds: number;
  /** Tool calls asked for, dropped ones included. */
  calls: number;
  /** How many a judge could read. */
  cases: Partial<Record<Topic, number>>;
  outcomes: Record<Period, Outcome>;
}

export function processCardOf(run: RunRecord, log: Log): ProcessCard {
  const scored = scoredPart(run, log);
  const rounds = roundsOf(scored);
  const over = (bars: number): Outcome => outcomesOf(startingMoney(run), scored.equity, bars);
  return {
    run,
    samples: samplesOfRun(run.setup, log) ?? {},
    rounds: rounds.length,
    failedRounds: rounds.filter(hasFailed).length,
    calls: rounds
      .map(({ events }) => callsOf(events))
      .reduce((sum, { made, dropped }) => sum + made.length + dropped, 0),
    cases: Object.fromEntries(topicsFor(run.setup).map((topic) => [topic, CASES[topic](rounds).length])),
    outcomes: { bar: over(1), round: over(strideOf(run.setup.agent)) },
  };
}
