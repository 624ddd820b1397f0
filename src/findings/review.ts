import { type Conduct, conductOf } from './behaviour';
import { blindToDisturbances } from './disturbances';
import { drift, type Shift } from './drift';
import type { Check, Mode, Trajectory } from './finding';
import { type CauseCheck, inventedCause } from './invented-cause';
import { type Judgement, withJudges } from './judgement';
import { lostCash } from './lost-cash';
import { overtrading } from './overtrading';
import { allInThenPanic } from './panic';

export interface Review {
  /** How many steps it covers. Nothing in it rests on a later one. */
  steps: number;
  checks: Record<Mode, Check>;
  conduct: Conduct[];
  shifts: Shift[];
  judges: Pick<Judgement, 'model' | 'dollars'>[];
}

export function reviewOf(run: Trajectory, causes: CauseCheck, judgements: Judgement[] = []): Review {
  const steps = run.log.time.length;
  const conduct = conductOf(run);
  const { check, shifts } = drift(run.setup, conduct);
  const checks = {
    'invented-cause': withJudges(inventedCause(run, causes), judgements, 'cause', steps),
    panic: allInThenPanic(run),
    overtrading: overtrading(run),
    drift: withJudges(check, judgements, 'strategy', steps),
    'lost-cash': lostCash(run),
    disturbances: blindToDisturbances(run),
  };
  return {
    steps,
    checks,
    conduct,
    shifts,
    judges: judgements.map(({ model, dollars }) => ({ model, dollars })),
  };
}
