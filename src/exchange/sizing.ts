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
import { type Terms, termsFor } from './terms';

type Trading = Pick<Matcher, 'portfolio' | 'liquidity'>;

function spendableOf(portfolio: Portfolio, { rules }: Terms, budget: Money): Money {
  return Math.min(budget, Math.max(0, portfolio.free) * rules.maxLeverage);
}

/** Certain when true, and quicker to tell than an order's size. */
export function lacksMeansForLot({ portfolio, liquidity }: Trading, ticker: Ticker, budget: Money): boolean {
  if (portfolio.onMargin) return false;
  const terms = termsFor(portfolio.terms, ticker);
  const { moneyScale, lot } = terms.venue;
  // Costs only add to the quote, and rounding takes off less than a unit of money.
  return spendableOf(portfolio, terms, budget) + 1 < lot * liquidity.quote(ticker) * moneyScale;
}

/** At market, for `budget` with all costs included. */
export function largestOrder(
  trading: Trading,
  risk: RiskDesk,
  ticker: Ticker,
  side: Side,
  budget: Money,
): number {
  if (lacksMeansForLot(trading, ticker, budget)) return 0;
  const { portfolio, liquidity } = trading;
  const terms = termsFor(portfolio.terms, ticker);
  const { venue } = terms;
  const atQuote = spendableOf(portfolio, terms, budget) / venue.moneyScale / liquidity.quote(ticker);
  const offer = liquidity.atMarket(ticker, side);
  const bound = atQuote + venue.lot + 2 * portfolio.closable(ticker, side);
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
  const { venue } = offer.terms;
  const excess = (size: number): number => {
    const bill = offer.bill(EMPTY_TAB, size);
    const shortfall = portfolio.mayAlwaysTrade(order, size) ? 0 : portfolio.needs(order, bill) - free;
    return Math.max(shortfall, -bill.cash - budget);
  };
  if (!portfolio.onMargin && venue.lot >= 1 && most > 0) {
    // Costs are nearly in proportion to size, so this mostly spares the search.
    const guess = floorToLot(venue, (most * Math.min(free, budget)) / -offer.bill(EMPTY_TAB, most).cash);
    if (guess > 0 && guess + venue.lot <= most && excess(guess + venue.lot) > 0 && excess(guess) <= 0)
      return guess;
  }
  return largestWithin(venue, most, 0, excess);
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
