import type { Money } from '../exchange/money';
import { eventsOfType } from '../run/events';
import type { Log } from '../run/log';
import type { Tally } from '../run/record';
import { costTotals, modelFigures } from './figures';

export function emptyTally(start: Money): Tally {
  return { peak: start, maxDrawdown: 0, costs: 0, failedSteps: 0, reusedCalls: 0 };
}

/** The tally once `piece` has been played too. */
export function addToTally(tally: Tally, piece: Log): Tally {
  let { peak, maxDrawdown } = tally;
  const { equity } = piece;
  for (let step = 0; step < equity.length; step++) {
    peak = Math.max(peak, equity[step]);
    maxDrawdown = Math.max(maxDrawdown, 1 - equity[step] / peak);
  }
  const { failedSteps, reusedCalls } = modelFigures(piece.events);
  const missedRounds = (tally.missedRounds ?? 0) + eventsOfType(piece.events, 'missed').length;
  return {
    ...(missedRounds > 0 && { missedRounds }),
    peak,
    maxDrawdown,
    costs: tally.costs + costTotals(piece.events).total,
    failedSteps: tally.failedSteps + failedSteps,
    reusedCalls: tally.reusedCalls + reusedCalls,
  };
}
