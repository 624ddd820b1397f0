import { FORCED } from '../exchange/events';
import { describeInstruction, describeOrder } from '../exchange/orders';
import type { RunEvent } from '../run/events';
import { eventsAt, type Log } from '../run/log';

function sentIn(event: RunEvent): string | false {
  if (event.type === 'order') return event.order.reason !== FORCED && describeOrder(event.order);
  if (event.type === 'rejected') return describeInstruction(event.instruction);
  if (event.type === 'timeout') return event.arrivedAs === undefined && describeOrder(event.order);
  return event.type === 'dropped' && event.cause === 'cancelled' && `cancel order ${event.orderId}`;
}

/** What the agent asked of the exchange, whatever came of it. Reasons are no part of an order. */
export function ordersAt(log: Log, step: number): string[] {
  return eventsAt(log, step).flatMap((event) => sentIn(event) || []);
}

/** A bar that either run has played. */
export interface Moment {
  time: number;
  /** Each run's step, where it has one. */
  steps: [a: number | undefined, b: number | undefined];
  /** Both played it, and sent different orders. Their sequence does not count. */
  differs: boolean;
}

export function momentsOf(a: Log, b: Log): Moment[] {
  const [ofA, ofB] = [a, b].map(({ time }) => new Map(time.map((at, step) => [at, step])));
  const sent = (log: Log, step: number): string => ordersAt(log, step).sort().join('\n');
  return [...new Set([...a.time, ...b.time])]
    .sort((first, second) => first - second)
    .map((time) => {
      const [inA, inB] = [ofA.get(time), ofB.get(time)];
      const differs = inA !== undefined && inB !== undefined && sent(a, inA) !== sent(b, inB);
      return { time, steps: [inA, inB], differs };
    });
}
