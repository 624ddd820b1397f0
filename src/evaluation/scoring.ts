import { publishedOf } from '../benchmarks/catalogue';
import type { Money } from '../exchange/money';
import { venueOf } from '../exchange/terms';
import { toMoney } from '../exchange/venue';
import { eventsOfType } from '../run/events';
import { type Log, sliceLog } from '../run/log';
import type { RunRecord } from '../run/record';
import type { Convention, Curve } from './convention';
import { type Figures, figuresOf } from './figures';
import { type CurveFigures, curveFigures } from './returns';

type Scored = Pick<RunRecord, 'setup' | 'calendar'>;

export function startingMoney({ setup }: Pick<RunRecord, 'setup'>): Money {
  return toMoney(venueOf(setup), setup.cash);
}

/** Undefined for the textbook's. */
export function conventionOf({ setup }: Pick<RunRecord, 'setup'>): Convention | undefined {
  return publishedOf(setup)?.convention;
}

/** The steps that count: those after the warm-up, and before `end`. */
export function scoredPart({ setup }: Scored, log: Log, end?: number): Log {
  return sliceLog(log, setup.warmUpSteps, end);
}

export function textbookFigures(run: Scored, equity: readonly Money[]): CurveFigures {
  return curveFigures(startingMoney(run), equity, run.calendar.barsPerYear);
}

/** Under the run's own convention. */
export function scoreCurve(run: Scored, curve: Omit<Curve, 'start'>): CurveFigures {
  const convention = curve.equity.length > 0 ? conventionOf(run) : undefined;
  return {
    ...textbookFigures(run, curve.equity),
    ...convention?.figures({ ...curve, start: startingMoney(run) }, run.calendar.barsPerYear, run.setup),
  };
}

export function agentCurve({ equity, invested, events }: Log): Omit<Curve, 'start'> {
  const marks = eventsOfType(events, 'marks').flatMap((event) => event.equity);
  return { equity, invested, marks: marks.length > 0 ? marks : undefined };
}

/** Of the scored part of a log. */
export function scoreLog(run: Scored, log: Log): Figures {
  const textbook = figuresOf(log, startingMoney(run), run.calendar.barsPerYear);
  if (!conventionOf(run)) return textbook;
  const curve = scoreCurve(run, agentCurve(log));
  return {
    ...textbook,
    ...curve,
    grossReturn: textbook.grossReturn - textbook.totalReturn + curve.totalReturn,
  };
}
