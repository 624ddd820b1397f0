// How large an order the market, the account and its guardrails allow now.
import type { Ticker } from '../market/ticker';
import { EMPTY_TAB } from './fees';
import type { Matcher } from './matcher';
import type { Money } from './money';
import type { Offer } from './offer';
import { openOrderFor } from './open-order';
import type { Order, Side } from './orders';
import type { Portfolio } from './portfolio';
import { floorToLot, largestWithin } from './quantity';
import { mostWithinMeans } from './refusals';
import type { RiskDesk } from './risk-desk';
import { termsFor } from './terms';

type Trading = Pick<Matcher, 'portfolio' | 'liquidity'>;

/** At market, for `budget` with all costs included. */
export function largestOrder(
  { portfolio, liquidity }: Trading,
  risk: RiskDesk,
  ticker: Ticker,
  side: Side,
  budget: Money,
): number {
  const { venue, rules } = termsFor(portfolio.terms, ticker);
  const quote = liquidity.quote(ticker);
  const spendable = Math.min(budget, Math.max(0, portfolio.free) * rules.maxLeverage) / venue.moneyScale;
  // Costs only add to the quote, and rounding takes off less than a unit of money.
  if (!portfolio.onMargin && (spendable + 1 / venue.moneyScale) / quote < venue.lot) return 0;
  const offer = liquidity.atMarket(ticker, side);
  const bound = spendable / quote + venue.lot + 2 * portfolio.closable(ticker, side);
  const most = floorToLot(venue, Math.min(offer.available, bound, risk.room(ticker, side)));
  return withinMeans(portfolio, ticker, offer, most, budget);
}

function withinMeans(
  portfolio: Portfolio,
  ticker: Ticker,
  offer: Offer,
  most: number,
  budget: Money,
): number {
  const { free } = portfolio;
  const order = { ticker, side: offer.side };
  return largestWithin(offer.terms.venue, most, 0, (size) => {
    const bill = offer.bill(EMPTY_TAB, size);
    const shortfall = portfolio.mayAlwaysTrade(order, size) ? 0 : portfolio.needs(order, bill) - free;
    return Math.max(shortfall, -bill.cash - budget);
  });
}

/** Of an order of any kind. */
export function largestPart(
  { portfolio, liquidity }: Trading,
  risk: RiskDesk,
  written: Order,
  ticker: Ticker,
): number {
  const order = openOrderFor(written, ticker, portfolio);
  const offer = liquidity.offerFor(order);
  const shares =
    order.side === 'buy'
      ? Infinity
      : Math.max(portfolio.sellable(ticker), offer ? 0 : portfolio.closable(ticker, 'sell'));
  const quantity = Math.min(order.quantity, shares, risk.roomFor(order));
  const cut = quantity === order.quantity ? order : openOrderFor({ ...written, quantity }, ticker, portfolio);
  return mostWithinMeans(portfolio, cut, offer);
}
