import { CauseCheck } from '../findings/invented-cause';
import { reviewOf } from '../findings/review';
import { sliceLog } from '../run/log';

/** The review of what `play` gave, up to `steps`. */
export function reviewPlayed({ setup, log, calls }, steps = undefined) {
  const causes = new CauseCheck();
  for (const event of log.events) {
    if (event.type !== 'attempt') causes.notice(event);
    else
      causes.hear(
        event,
        calls.find(({ step, index }) => step === event.step && index === event.index).messages,
      );
  }
  return reviewOf({ setup, log: sliceLog(log, 0, steps) }, causes);
}

export const holding = (reason) => JSON.stringify({ action: 'hold', reason });

/** The steps of each finding of a check. */
export const stepsIn = ({ findings }) => findings.map(({ sightings }) => sightings.map(({ step }) => step));
