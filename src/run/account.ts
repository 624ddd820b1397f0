import type { Agent, Desk } from '../agents/agent';
import type { Terms } from '../exchange/book';
import { Exchange } from '../exchange/exchange';
import type { Money } from '../exchange/money';
import type { MarketView, RestOfBar } from '../market/feed';
import type { RunEvent } from './events';

/** An agent, its account on the exchange, and what happens to it. */
export class Account implements Desk {
  readonly broker: Exchange;
  recent: RunEvent[] = [];

  constructor(
    readonly market: MarketView,
    terms: Terms,
    readonly startingCash: Money,
    readonly agent: Agent,
    private readonly onEvent?: (event: RunEvent) => void,
  ) {
    this.broker = new Exchange(market, terms, startingCash, (event) => this.record(event));
  }

  record(event: RunEvent): void {
    if (!this.onEvent) return;
    if (event.type === 'decision') this.recent = [];
    if (event.type !== 'attempt') this.recent.push(event);
    this.onEvent(event);
  }

  /** Ends the bar and gives the value of the positions at its close. */
  close(rest: RestOfBar): Money {
    this.broker.close(rest);
    let invested = 0;
    for (const ticker of this.market.tickers) invested += this.broker.valueAt(ticker, rest.close(ticker));
    return invested;
  }
}
