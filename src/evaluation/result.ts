import type { Fill, Rejection } from '../exchange/events';
import { cleanPrice } from '../exchange/money';
import type { Side } from '../exchange/orders';
import { cleanQuantity } from '../exchange/quantity';
import { venueOf } from '../exchange/terms';
import type { Spend } from '../models/budget';
import { type ProcessScores, scoresOf } from '../process/formulas';
import { samplesOfRun } from '../process/objective';
import { versionIdOfRun } from '../prompts/version';
import { eventsOfType } from '../run/events';
import type { Log } from '../run/log';
import type { RunRecord } from '../run/record';
import { strideOf } from '../run/spec';
import { costTotals, type Figures, type ModelFigures, modelFigures } from './figures';
import { freeCashAfter } from './holdings';
import { type Incidents, incidentsOf } from './incidents';
import type { CurveFigures } from './returns';
import { conventionOf, scoreCurve, scoredPart, scoreLog, startingMoney, textbookFigures } from './scoring';

interface OrderFill {
  step: number;
  symbol: string;
  side: Side;
  quantity: number;
  price: number;
}

/** A run as scripts see it, with money in currency. */
export interface RunResult {
  id: string;
  name: string;
  status: RunRecord['status'];
  message?: string;
  /** The id of the prompts that a model's run was made with. */
  promptVersion?: string;
  parent?: RunRecord['parent'];
  currency: string;
  stepsDone: number;
  totalSteps: number;
  finalCash: number;
  finalEquity: number;
  /** Whose definitions `metrics` and `baselines` follow. */
  convention: string;
  metrics: Figures;
  textbook: CurveFigures;
  baselines: {
    buyAndHold: CurveFigures;
    momentum: CurveFigures;
    index?: Pick<CurveFigures, 'totalReturn' | 'maxDrawdown'>;
  };
  costs: { fees: number; spread: number; depth: number; impact: number; financing: number };
  fills: OrderFill[];
  rejections: Pick<Rejection, 'step' | 'cause' | 'message'>[];
  incidents: Incidents;
  model: ModelFigures & { spend: Spend };
  /** LiveMACE's scores by their published abbreviations, where any apply. Null: not judged. */
  process?: ProcessScores;
}

/** A limit order can fill twice in a step: against the book, then while it rests. */
function onePerOrderAndStep(fills: Fill[]): OrderFill[] {
  const merged: OrderFill[] = [];
  /** By order, the place of its latest fill. */
  const places = new Map<number, number>();
  for (const { step, orderId, symbol, side, quantity, price } of fills) {
    const place = places.get(orderId);
    const first = place !== undefined && merged[place].step === step ? merged[place] : undefined;
    const total = cleanQuantity(quantity + (first?.quantity ?? 0));
    const average = first ? cleanPrice((first.price * first.quantity + price * quantity) / total) : price;
    if (first) Object.assign(first, { quantity: total, price: average });
    else places.set(orderId, merged.push({ step, symbol, side, quantity: total, price: average }) - 1);
  }
  return merged;
}

function curvePartOf({
  totalReturn,
  maxDrawdown,
  volatility,
  sharpe,
  sortino,
  calmar,
}: Figures): CurveFigures {
  return { totalReturn, maxDrawdown, volatility, sharpe, sortino, calmar };
}

export function resultOf(run: RunRecord, log: Log): RunResult {
  const { moneyScale, currency } = venueOf(run.setup);
  const scored = scoredPart(run, log);
  const index = scored.index.length > 0 && textbookFigures(run, scored.index);
  const start = startingMoney(run);
  const fills = eventsOfType(log.events, 'fill');
  // A scripted run's events are nearly all orders and fills, which the counts below pass over.
  const others = log.events.filter(({ type }) => type !== 'fill' && type !== 'order');
  const { fees, spread, depth, impact, financing } = costTotals(log.events);
  const metrics = scoreLog(run, scored);
  const samples = samplesOfRun(run.setup, log);
  return {
    id: run.id,
    name: run.name,
    status: run.status,
    ...(run.message === undefined ? {} : { message: run.message }),
    ...(run.setup.agent.kind === 'llm' && { promptVersion: versionIdOfRun(run.setup) }),
    ...(run.parent && { parent: run.parent }),
    currency,
    stepsDone: run.stepsDone,
    totalSteps: run.totalSteps,
    finalCash: freeCashAfter(log.events, log.cash.at(-1) ?? start) / moneyScale,
    finalEquity: (log.equity.at(-1) ?? start) / moneyScale,
    convention: conventionOf(run)?.name ?? 'Textbook',
    metrics,
    textbook: conventionOf(run) ? textbookFigures(run, scored.equity) : curvePartOf(metrics),
    baselines: {
      buyAndHold: scoreCurve(run, { equity: scored.buyAndHold }),
      momentum: scoreCurve(run, { equity: scored.momentum }),
      ...(index && { index: { totalReturn: index.totalReturn, maxDrawdown: index.maxDrawdown } }),
    },
    costs: {
      fees: fees / moneyScale,
      spread: spread / moneyScale,
      depth: depth / moneyScale,
      impact: impact / moneyScale,
      financing: financing / moneyScale,
    },
    fills: onePerOrderAndStep(fills),
    rejections: eventsOfType(others, 'rejected').map(({ step, cause, message }) => ({
      step,
      cause,
      message,
    })),
    incidents: incidentsOf(log.events, strideOf(run.setup.agent)),
    model: { ...modelFigures(others), spend: run.spend },
    ...(samples && { process: scoresOf(samples, run.setup) }),
  };
}
