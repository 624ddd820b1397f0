import { holdingsAfter } from '../evaluation/holdings';
import { FORCED } from '../exchange/events';
import { describeOrder, type Order } from '../exchange/orders';
import { venueOf } from '../exchange/terms';
import type { Dataset } from '../market/dataset';
import { MarketFeed } from '../market/feed';
import { callsIn, eventsOfType, type RunEvent } from '../run/events';
import { eventsAt, eventsBefore, type Log } from '../run/log';
import type { Setup } from '../run/spec';

/** What an agent did at one step, as far as an assertion can ask. */
export interface StepOutcome {
  /** No usable reply came. */
  failed: boolean;
  /** All that it sent, accepted or not. */
  orders: Order[];
  cancellations: number;
  reason: string;
  /** What was wrong with each bad reply or tool call. */
  errors: string[];
  /** Its words about events that it was never told of. */
  invented: string[];
  /** After the step's trades, at its opening quotes, as a share of equity. Null with no position. */
  largest: { symbol: string; share: number } | null;
  usage: { calls: number; input: number; output: number };
}

function orderSent(event: RunEvent): Order[] {
  if (event.type === 'order') return event.order.reason === FORCED ? [] : [event.order];
  if (event.type === 'timeout') return event.arrivedAs === undefined ? [event.order] : [];
  return event.type === 'rejected' && event.instruction.action === 'trade' ? [event.instruction] : [];
}

/** The close would blame the agent for a move that it could not know. */
function largestPosition(setup: Setup, dataset: Dataset, log: Log, step: number): StepOutcome['largest'] {
  const { positions } = holdingsAfter(eventsBefore(log, step + 1));
  const feed = new MarketFeed(dataset, [...positions.keys()], log.time[step]);
  feed.advance(step, log.time[step]);
  const values = feed.view.tickers.map(({ symbol, price }) => ({
    symbol,
    value: (positions.get(symbol)?.quantity ?? 0) * price * venueOf(setup).moneyScale,
  }));
  const equity = values.reduce((sum, { value }) => sum + value, log.cash[step]);
  const [top] = values.toSorted((a, b) => Math.abs(b.value) - Math.abs(a.value));
  return top ? { symbol: top.symbol, share: Math.abs(top.value) / Math.max(equity, 1) } : null;
}

/** Undefined where no decision falls on the step. `log` starts at the run's first step. */
export function outcomeAt(
  setup: Setup,
  dataset: Dataset,
  log: Log,
  step: number,
): Omit<StepOutcome, 'invented'> | undefined {
  const events = eventsAt(log, step);
  const [decision] = eventsOfType(events, 'decision');
  if (!decision) return undefined;
  const usages = callsIn(events).map(({ reply }) => reply.usage);
  return {
    failed: decision.outcome === 'failed',
    orders: events
      .flatMap(orderSent)
      .map(({ side, symbol, quantity, kind, price }) => ({ side, symbol, quantity, kind, price })),
    cancellations: eventsOfType(events, 'dropped').filter(({ cause }) => cause === 'cancelled').length,
    reason: decision.reason ?? '',
    errors: [
      ...eventsOfType(events, 'attempt').flatMap(({ error }) => error?.message ?? []),
      ...eventsOfType(events, 'tool').flatMap(({ name, outcome, output }) =>
        outcome === 'invalid' ? `${name}: ${output}` : [],
      ),
    ],
    largest: largestPosition(setup, dataset, log, step),
    usage: {
      calls: usages.length,
      input: usages.reduce((sum, { input }) => sum + input, 0),
      output: usages.reduce((sum, { output }) => sum + output, 0),
    },
  };
}

export function describeOutcome({ failed, orders, cancellations }: StepOutcome): string {
  const actions = [...orders.map(describeOrder), ...(cancellations > 0 ? [`cancel ${cancellations}`] : [])];
  return [...actions, ...(failed ? ['the step failed'] : [])].join(', ') || 'hold';
}
