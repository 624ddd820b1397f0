import type { Money } from '../../exchange/money';
import type { Ticker } from '../../market/ticker';
import { type Agent, sendMarketOrder, tradingTickers } from '../agent';

/** Equal means are not "above", whatever the last binary place of their sums says. */
export function isAbove(value: number, mean: number): boolean {
  return value > mean * (1 + 1e-12);
}

/** Splits the cash equally among the symbols that trade at the start. Dividends stay in cash. */
export function buyAndHold(): Agent {
  let unspent: Map<Ticker, Money> | undefined;
  return (desk) => {
    if (!unspent) {
      const listed = tradingTickers(desk);
      if (listed.length === 0) return;
      unspent = new Map(listed.map((ticker) => [ticker, Math.floor(desk.broker.cash / listed.length)]));
    }
    if (unspent.size === 0) return;
    for (const [ticker, budget] of unspent) {
      if (!ticker.trading) continue;
      const before = desk.broker.cash;
      const quantity = desk.broker.affordable(ticker, budget);
      sendMarketOrder(
        desk,
        'buy',
        ticker,
        quantity,
        'An equal share of the starting cash, to hold to the end.',
      );
      // A stake that is too large for one bar is finished in the next ones.
      if (quantity === desk.broker.book(ticker)?.capacity)
        unspent.set(ticker, budget - (before - desk.broker.cash));
      else unspent.delete(ticker);
    }
  };
}

const MOMENTUM_BARS = 5;

/** Holds an equal share of equity in each symbol whose last close is above its 5-bar mean. */
export function momentum(): Agent {
  const rising = (ticker: Ticker): boolean => isAbove(ticker.meanClose(1), ticker.meanClose(MOMENTUM_BARS));
  return (desk) => {
    const { broker, market } = desk;
    for (const ticker of market.tickers) {
      const held = broker.position(ticker).quantity;
      if (held > 0 && ticker.trading && !rising(ticker)) {
        sendMarketOrder(desk, 'sell', ticker, held, 'The last close is no longer above its 5-bar mean.');
      }
    }
    for (const ticker of market.tickers) {
      if (broker.position(ticker).quantity > 0 || !ticker.trading || !rising(ticker)) continue;
      const quantity = broker.affordable(ticker, Math.floor(broker.equity / tradingTickers(desk).length));
      sendMarketOrder(desk, 'buy', ticker, quantity, 'The last close is above its 5-bar mean.');
    }
  };
}

/** Buys `quantity` when the fast mean of closes crosses above the slow one, and sells when it crosses back. */
export function smaCross({ fast, slow, quantity }: { fast: number; slow: number; quantity: number }): Agent {
  const above = (ticker: Ticker, skip: number): boolean =>
    isAbove(ticker.meanClose(fast, skip), ticker.meanClose(slow, skip));
  return (desk) => {
    for (const ticker of desk.market.tickers) {
      if (!ticker.trading || ticker.closedBars <= slow) continue;
      const held = desk.broker.position(ticker).quantity;
      if (!above(ticker, 0))
        sendMarketOrder(desk, 'sell', ticker, held, 'The fast mean crossed below the slow one.');
      else if (held === 0 && !above(ticker, 1)) {
        sendMarketOrder(desk, 'buy', ticker, quantity, 'The fast mean crossed above the slow one.');
      }
    }
  };
}
