import type { Desk } from '../../../agents/agent';
import type { Ticker } from '../../../market/ticker';
import { freeCash } from '../account';

/** One order of the agent, with all its fills of a round together. */
export interface Deal {
  ticker: Ticker;
  value: number;
  leverage: number;
  /** It left more at risk than it found, or turned a position round. */
  opens: boolean;
  /** Where it undoes the symbol's last trade: the minutes since then. */
  reversesAfter?: number;
}

/** All that the rules look at. Sums are in the venue's currency. */
export interface Standing {
  equity: number;
  cash: number;
  margin: number;
  /** Every symbol that has listed, with the value of its position: negative for a short. */
  values: Map<Ticker, number>;
  /** The equity that the day's loss is measured from. */
  dayStart: number;
  /** Of the bar just closed, where bars are daily or longer. Otherwise 0. */
  closedDayLoss: number;
  deals: Deal[];
  /** Rounds in a row without a trade. Undefined for a round that failed before it traded. */
  holds: number | undefined;
}

export const lossFrom = (start: number, now: number): number =>
  start > 0 ? Math.max(0, 1 - now / start) : 0;

export function accountOf(desk: Desk): Pick<Standing, 'equity' | 'cash' | 'margin' | 'values'> {
  const { broker, market } = desk;
  const { moneyScale } = broker.terms.venue;
  const listed = market.tickers.filter(({ price }) => !Number.isNaN(price));
  return {
    equity: broker.equity / moneyScale,
    cash: freeCash(desk),
    margin: broker.marginUsed / moneyScale,
    values: new Map(listed.map((ticker) => [ticker, broker.valueAt(ticker, ticker.price) / moneyScale])),
  };
}

export function grossOf({ values }: Standing, counts: (ticker: Ticker) => boolean = () => true): number {
  return [...values].reduce((sum, [ticker, value]) => sum + (counts(ticker) ? Math.abs(value) : 0), 0);
}
