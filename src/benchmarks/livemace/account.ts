// The account in the paper's terms.
import type { Desk } from '../../agents/agent';
import { cents, tidy } from '../common';

export function sizingRules(_: Desk): string {
  return 'An opening order is a portion of your cash, or an amount.';
}

export function marketOf({ broker }: Desk): 'CRYPTO' | 'US' {
  return broker.terms.venue.unit === 'coin' ? 'CRYPTO' : 'US';
}

/** In the venue's currency. */
export function freeCash({ broker }: Desk): number {
  return broker.cash / broker.terms.venue.moneyScale;
}

export function accountState(desk: Desk) {
  const { broker, market } = desk;
  const { moneyScale } = broker.terms.venue;
  const held = market.tickers.filter((ticker) => broker.position(ticker).quantity !== 0);
  return {
    cash: cents(freeCash(desk)),
    equity: cents(broker.equity / moneyScale),
    positions: held.map((ticker) => {
      const { quantity } = broker.position(ticker);
      const notional = cents(Math.abs(broker.valueAt(ticker, ticker.price)) / moneyScale);
      return {
        symbol: ticker.symbol,
        direction: quantity > 0 ? 'long' : 'short',
        quantity: Math.abs(quantity),
        price: tidy(ticker.price),
        notional,
      };
    }),
  };
}
