import type { Broker } from '../exchange/exchange';
import type { Money } from '../exchange/money';
import type { Order } from '../exchange/orders';
import type { MarketView } from '../market/feed';
import type { Ticker } from '../market/ticker';
import type { Attempt, Decision, RunEvent } from '../run/events';

/** All that an agent can see and do. */
export interface Desk {
  readonly market: MarketView;
  readonly broker: Broker;
  readonly startingCash: Money;
  /** The agent's last decision, and everything that has happened since. */
  readonly recent: readonly RunEvent[];
  record(event: Attempt | Decision): void;
}

/** Called at each bar's open. Scripted agents return nothing, so their steps await nothing. */
export type Agent = (desk: Desk) => Promise<void> | undefined;

export function sendMarketOrder(
  desk: Desk,
  side: Order['side'],
  ticker: Ticker,
  quantity: number,
  reason?: string,
): void {
  if (quantity > 0)
    desk.broker.submit({ action: 'trade', side, symbol: ticker.symbol, quantity, kind: 'market', reason });
}

export function tradingTickers(desk: Desk): Ticker[] {
  return desk.market.tickers.filter((ticker) => ticker.trading);
}
