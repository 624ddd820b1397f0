import type { MarketView, Prices } from '../market/feed';
import type { Ticker } from '../market/ticker';
import { type Entry, entryAfter, Ledger, type Position } from './ledger';
import { freeCashOf, leverageFor, marginOf, tradedOf } from './leverage';
import { addUpValues, type Money } from './money';
import type { OpenOrder } from './open-order';
import type { Side } from './orders';
import { type Bill, billFor, flatSweep } from './pricing';
import { cleanQuantity } from './quantity';
import { hasOrderLeverage, isMarginAccount, isStock, type Terms, termsFor } from './terms';
import { toMoney } from './venue';

/** The value of the long and of the short positions, both positive. */
export interface Exposure {
  long: Money;
  short: Money;
  /** In a mixed account, the part of each that is in stocks. */
  stocks?: { long: Money; short: Money };
}

type Trade = Pick<OpenOrder, 'ticker' | 'side' | 'leverage'>;

const NO_ORDERS: OpenOrder[] = [];

/** One account's cash, positions and open orders, and what they leave it free to do. */
export class Portfolio {
  ledger: Ledger;
  /** Those that wait. Replaced, never edited, so a loop over the old list is safe. */
  orders: readonly OpenOrder[] = NO_ORDERS;
  readonly onMargin: boolean;
  /** Each position has its own leverage. Otherwise all share the account's equity. */
  readonly byOrder: boolean;
  readonly #stocks: Ticker[] | undefined;
  readonly #moneyScale: number;

  constructor(
    readonly market: MarketView,
    readonly terms: Terms,
    cash: Money,
  ) {
    this.ledger = new Ledger(cash, market.tickers.length);
    this.#moneyScale = terms.venue.moneyScale;
    this.onMargin = isMarginAccount(terms.rules);
    this.byOrder = hasOrderLeverage(terms.rules);
    this.#stocks = terms.stocks && market.tickers.filter((ticker) => isStock(terms, ticker));
  }

  position(ticker: Ticker): Position {
    return this.ledger.positions[ticker.index];
  }

  valueAt(ticker: Ticker, price: number): Money {
    const { quantity } = this.position(ticker);
    return quantity === 0 ? 0 : toMoney(this.terms.venue, quantity * price);
  }

  /** `into` spares a step from making a new one. */
  exposure(prices: Prices, into: Exposure = { long: 0, short: 0, stocks: undefined }): Exposure {
    addUpValues(this.ledger.quantities, prices, this.#moneyScale, into);
    if (this.#stocks) into.stocks = this.#inStocks(this.#stocks, prices);
    return into;
  }

  #inStocks(stocks: Ticker[], prices: Prices): { long: Money; short: Money } {
    const values = stocks.map((ticker) => this.valueAt(ticker, prices[ticker.index]));
    return {
      long: values.reduce((sum, value) => sum + Math.max(0, value), 0),
      short: values.reduce((sum, value) => sum + Math.max(0, -value), 0),
    };
  }

  equity({ long, short }: Exposure = this.exposure(this.market.quotes)): Money {
    return this.ledger.cash + long - short;
  }

  /** The equity that positions tie up. */
  margin({ long, short, stocks }: Exposure = this.exposure(this.market.quotes)): number {
    if (this.byOrder) return this.ledger.positions.reduce((sum, position) => sum + marginOf(position), 0);
    const inFull = stocks ? stocks.long + stocks.short : 0;
    return (long + short - inFull) / this.terms.rules.maxLeverage + inFull;
  }

  get freeCash(): Money {
    return this.byOrder ? freeCashOf(this.ledger.cash, this.ledger.positions) : this.ledger.cash;
  }

  /** A fill as its position will remember it. */
  entryOf(trade: Trade, bill: Bill): Entry | undefined {
    if (!this.byOrder || isStock(this.terms, trade.ticker)) return undefined;
    return { leverage: leverageFor(this.position(trade.ticker), trade), cost: tradedOf(trade.side, bill) };
  }

  /** Equity that neither a position nor an open order ties up. Without margin, that is the spare cash. */
  get free(): number {
    if (!this.onMargin && !this.#stocks && this.orders.length === 0) return this.ledger.cash;
    const unused =
      this.onMargin && !this.byOrder ? this.equity() - this.margin() : this.freeCash - this.#collateral();
    return this.#lessReserves(unused);
  }

  #lessReserves(unused: number): number {
    return this.orders.reduce((free, order) => free - this.reserve(order, order.quantity), unused);
  }

  /** A stock short at 1× holds back its proceeds, and as much again. */
  #collateral(): Money {
    return this.#stocks ? 2 * this.#inStocks(this.#stocks, this.market.quotes).short : 0;
  }

  /** How much of a trade on `side` would close what is held. */
  closable(ticker: Ticker, side: Side): number {
    const { quantity } = this.position(ticker);
    return Math.max(0, side === 'sell' ? quantity : -quantity);
  }

  /** The most that may be sold now, margin apart. */
  sellable(ticker: Ticker): number {
    const { quantity, unsettled } = this.position(ticker);
    return this.terms.rules.shorting && unsettled === 0
      ? Infinity
      : Math.max(0, cleanQuantity(quantity - unsettled));
  }

  /** What a fill takes out of `free`. */
  needs(trade: Trade, bill: Bill): number {
    const { ticker, side } = trade;
    const { quantity, value, cash } = bill;
    if (!this.onMargin) return -cash;
    if (this.byOrder && !isStock(this.terms, ticker)) {
      const held = this.position(ticker);
      const shares = side === 'buy' ? quantity : -quantity;
      const entry = entryAfter(held, shares, this.entryOf(trade, bill));
      return freeCashOf(0, [held]) - freeCashOf(cash, [{ quantity: held.quantity + shares, entry }]);
    }
    const costs = (side === 'buy' ? -value : value) - cash;
    const closed = Math.min(quantity, this.closable(ticker, side));
    return costs + (value * (1 - (2 * closed) / quantity)) / termsFor(this.terms, ticker).rules.maxLeverage;
  }

  /** Closing orders hold nothing back, so a stop-loss and a profit target can guard one position. */
  reserve(order: OpenOrder, quantity: number): number {
    if (order.reduceOnly || quantity === 0) return 0;
    const bill = billFor(
      termsFor(this.terms, order.ticker),
      order,
      quantity,
      flatSweep(order.price, quantity),
      order.kind === 'limit',
    );
    return Math.max(0, this.needs(order, bill));
  }

  /** However little equity is left, a margin account may close what it holds. */
  mayAlwaysTrade({ ticker, side }: Pick<OpenOrder, 'ticker' | 'side'>, quantity: number): boolean {
    return this.onMargin && quantity <= this.closable(ticker, side);
  }

  copy(): Portfolio {
    const copy = new Portfolio(this.market, this.terms, 0);
    copy.ledger = this.ledger.copy();
    copy.orders = this.orders.map((order) => ({ ...order }));
    return copy;
  }
}
