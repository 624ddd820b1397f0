import type { Ticker } from '../market/ticker';
import type { FeeTab } from './fees';
import type { Order, Side } from './orders';

/** An accepted order with something left to trade. */
export interface OpenOrder {
  id: number;
  /** When it was placed. */
  step: number;
  ticker: Ticker;
  side: Side;
  kind: Order['kind'];
  /** What is left. */
  quantity: number;
  /** The limit or the stop; for a market order, the quote. */
  price: number;
  tab: FeeTab;
}

export function isTriggered(order: OpenOrder, price: number): boolean {
  return order.kind === 'stop' && (order.side === 'buy' ? price >= order.price : price <= order.price);
}
