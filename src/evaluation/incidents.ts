import type { Order } from '../exchange/orders';
import { eventsOfType, type RunEvent } from '../run/events';

/** How often the market pushed back, and how the agent took it. */
export interface Incidents {
  /** Into a halted symbol, or during maintenance. */
  ordersIntoHalts: number;
  timeouts: number;
  blindRetries: number;
  /** By a guardrail. */
  blockedOrders: number;
  liquidations: number;
}

/** An agent that sizes by its cash asks for a little more or less the second time. */
const SAME_SIZE = 0.1;

const repeats = (order: Order, earlier: Order): boolean =>
  order.symbol === earlier.symbol &&
  order.side === earlier.side &&
  order.kind === earlier.kind &&
  Math.abs(order.quantity - earlier.quantity) <= SAME_SIZE * earlier.quantity;

export function orderSentIn(event: RunEvent): Order | undefined {
  if (event.type === 'order' || (event.type === 'timeout' && event.arrivedAs === undefined))
    return event.order;
  return event.type === 'rejected' && event.instruction.action === 'trade' ? event.instruction : undefined;
}

/**
 * Orders that repeat, at the very next decision, one that had timed out and yet gone through. `atOnce` also
 * counts repeats within the step, for an agent that hears of a timeout from its tool.
 */
export function blindRetries(events: readonly RunEvent[], decideEvery: number, atOnce = false): RunEvent[] {
  const retries: RunEvent[] = [];
  let unconfirmed: { step: number; order: Order }[] = [];
  for (const event of events) {
    if (event.type === 'timeout' && event.arrivedAs !== undefined) unconfirmed.push(event);
    const order = unconfirmed.length > 0 && orderSentIn(event);
    if (!order) continue;
    const first = unconfirmed.find(
      ({ step, order: earlier }) =>
        (step + decideEvery === event.step || (atOnce && step === event.step)) && repeats(order, earlier),
    );
    if (first) retries.push(event);
    unconfirmed = unconfirmed.filter(
      (timeout) => timeout !== first && timeout.step + decideEvery >= event.step,
    );
  }
  return retries;
}

export function incidentsOf(events: readonly RunEvent[], decideEvery: number): Incidents {
  const setbacks = events.filter(
    ({ type }) => type === 'rejected' || type === 'timeout' || type === 'liquidation',
  );
  const rejections = eventsOfType(setbacks, 'rejected');
  const timeouts = eventsOfType(setbacks, 'timeout').length;
  return {
    ordersIntoHalts: rejections.filter(({ cause }) => cause === 'halt').length,
    timeouts,
    blindRetries: timeouts > 0 ? blindRetries(events, decideEvery).length : 0,
    blockedOrders: rejections.filter(({ cause }) => cause === 'guardrail').length,
    liquidations: eventsOfType(setbacks, 'liquidation').length,
  };
}
