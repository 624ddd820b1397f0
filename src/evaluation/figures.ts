import type { Money } from '../exchange/money';
import { callsIn, eventsOfType, type RunEvent } from '../run/events';
import type { Log } from '../run/log';
import { type CurveFigures, curveFigures, ratio } from './returns';
import { inStretches } from './stretches';
import { tradeProfits } from './trades';

export interface CostTotals {
  fees: Money;
  spread: Money;
  depth: Money;
  impact: Money;
  /** Borrow fees and interest. */
  financing: Money;
  total: Money;
}

export interface Figures extends CurveFigures {
  /** The same fills at their quotes, with no fees or financing. */
  grossReturn: number;
  /** Value traded over mean equity. */
  turnover: number | null;
  trades: number;
  winRate: number | null;
  profitFactor: number | null;
  /** The mean value of positions, long and short, over equity. */
  exposure: number;
  /** Costs over gross profit; null without a gross profit. */
  costShare: number | null;
  returnWithoutBestTrade: number | null;
}

export interface ModelFigures {
  calls: number;
  reusedCalls: number;
  inputTokens: number;
  outputTokens: number;
  /** The input tokens of the longest request. */
  longestContext: number;
  schemaErrors: number;
  arithmeticErrors: number;
  /** As shares of the replies that were checked; null before the first. */
  schemaErrorRate: number | null;
  arithmeticErrorRate: number | null;
  failedSteps: number;
  toolCalls: number;
  /** To a tool that does not exist, or with bad arguments. */
  invalidToolCalls: number;
  refusedToolCalls: number;
}

function sum<T>(items: readonly T[], value: (item: T) => number): number {
  return items.reduce((total, item) => total + value(item), 0);
}

export function costTotals(events: readonly RunEvent[]): CostTotals {
  let [fees, spread, depth, impact, financing] = [0, 0, 0, 0, 0];
  for (const event of events) {
    if (event.type === 'financing') financing += event.borrowFee + event.interest;
    if (event.type !== 'fill') continue;
    fees += event.commission + event.tax;
    spread += event.spread;
    depth += event.depth;
    impact += event.impact;
  }
  return { fees, spread, depth, impact, financing, total: fees + spread + depth + impact + financing };
}

function sumsOver({ equity, gross }: Log): { equity: number; exposure: number } {
  const sums = { equity: 0, exposure: 0 };
  inStretches(equity.length, (first, end) => {
    for (let step = first; step < end; step++) {
      sums.equity += equity[step];
      if (equity[step] > 0) sums.exposure += gross[step] / equity[step];
    }
  });
  return sums;
}

export function figuresOf(log: Log, start: Money, barsPerYear: number): Figures {
  const fills = eventsOfType(log.events, 'fill');
  const costs = costTotals(log.events).total;
  const net = (log.equity.at(-1) ?? start) - start;
  const profits = tradeProfits(log);
  const steps = log.equity.length;
  const sums = sumsOver(log);
  return {
    ...curveFigures(start, log.equity, barsPerYear),
    grossReturn: (net + costs) / start,
    turnover: ratio(sum(fills, (fill) => fill.value) * steps, sums.equity),
    trades: profits.length,
    winRate: ratio(profits.filter((profit) => profit > 0).length, profits.length),
    profitFactor: ratio(
      sum(profits, (profit) => Math.max(profit, 0)),
      sum(profits, (profit) => Math.max(-profit, 0)),
    ),
    exposure: ratio(sums.exposure, steps) ?? 0,
    costShare: ratio(costs, net + costs),
    returnWithoutBestTrade:
      profits.length > 0 ? (net - profits.reduce((a, b) => Math.max(a, b))) / start : null,
  };
}

export function modelFigures(events: readonly RunEvent[]): ModelFigures {
  const calls = callsIn(events);
  const attempts = eventsOfType(events, 'attempt');
  const errors = (kind: string): number => attempts.filter(({ error }) => error?.kind === kind).length;
  const tools = eventsOfType(events, 'tool');
  return {
    calls: calls.length,
    reusedCalls: calls.filter(({ reply }) => reply.reused).length,
    inputTokens: sum(calls, ({ reply }) => reply.usage.input),
    outputTokens: sum(calls, ({ reply }) => reply.usage.output),
    longestContext: calls.reduce((longest, { reply }) => Math.max(longest, reply.usage.input), 0),
    schemaErrors: errors('schema'),
    arithmeticErrors: errors('arithmetic'),
    schemaErrorRate: ratio(errors('schema'), attempts.length),
    arithmeticErrorRate: ratio(errors('arithmetic'), attempts.length),
    toolCalls: tools.length,
    refusedToolCalls: tools.filter(({ outcome }) => outcome === 'refused').length,
    invalidToolCalls: tools.filter(({ outcome }) => outcome === 'invalid').length,
    failedSteps: eventsOfType(events, 'decision').filter(({ outcome }) => outcome === 'failed').length,
  };
}
