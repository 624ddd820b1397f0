import type { MarketView, RestOfBar } from '../market/feed';
import type { Ticker } from '../market/ticker';
import { dollars, quantityText } from '../text';
import type { Book, Terms } from './book';
import { applyCorporateAction } from './corporate-actions';
import type { Dropped, ExchangeEvent, Fill, Rejection } from './events';
import { EMPTY_TAB } from './fees';
import { Ledger, type Position } from './ledger';
import { Liquidity, type Offer } from './liquidity';
import type { Money } from './money';
import { isTriggered, type OpenOrder } from './open-order';
import type { Instruction, Order } from './orders';
import { type Bill, billFor, flatSweep, largestWithin } from './pricing';
import { floorToLot, toMoney } from './venue';

/** The account as its agent may see and use it. */
export type Broker = Omit<Exchange, 'open' | 'close'>;

type Refusal = Pick<Rejection, 'cause' | 'message'>;

/** Matches one account's orders against the market and settles them. */
export class Exchange {
  readonly #market: MarketView;
  readonly #emit: (event: ExchangeEvent) => void;
  #ledger: Ledger;
  #liquidity: Liquidity;
  #orders: OpenOrder[] = [];
  #lastOrderId = 0;

  constructor(
    market: MarketView,
    readonly terms: Terms,
    cash: Money,
    emit: (event: ExchangeEvent) => void,
  ) {
    this.#market = market;
    this.#emit = emit;
    this.#ledger = new Ledger(cash, market.tickers.length);
    this.#liquidity = new Liquidity(market, terms);
  }

  get cash(): Money {
    return this.#ledger.cash;
  }

  get realised(): Money {
    return this.#ledger.realised;
  }

  /** Cash, less what open buy orders would need. */
  get buyingPower(): Money {
    return this.#orders.reduce((free, order) => free - this.#reserve(order, order.quantity), this.cash);
  }

  /** At the opening quotes. */
  get equity(): Money {
    return this.#market.tickers.reduce((sum, ticker) => sum + this.valueAt(ticker, ticker.price), this.cash);
  }

  get openOrders(): readonly Readonly<OpenOrder>[] {
    return this.#orders;
  }

  position(ticker: Ticker): Readonly<Position> {
    return this.#ledger.positions[ticker.index];
  }

  valueAt(ticker: Ticker, price: number): Money {
    const { quantity } = this.position(ticker);
    return quantity === 0 ? 0 : toMoney(this.terms.venue, quantity * price);
  }

  book(ticker: Ticker): Book | undefined {
    return this.#liquidity.book(ticker);
  }

  /** The most that a market order buys now for `budget`, all costs included. */
  affordable(ticker: Ticker, budget: Money = Infinity): number {
    const offer = this.#liquidity.crossing(ticker, 'buy');
    const spendable = Math.min(budget, this.buyingPower);
    const most = Math.min(offer.available, spendable / this.terms.venue.moneyScale / offer.quote + 1);
    const order = { side: 'buy', tab: EMPTY_TAB } as const;
    return largestWithin(
      this.terms.venue,
      most,
      spendable,
      (size) => -billFor(this.terms, order, size, offer.sweep(size)).cash,
    );
  }

  /** Before the agent decides: splits and dividends, then the stops that the open has gapped. */
  open(): void {
    this.#liquidity.renew();
    for (const ticker of this.#market.tickers) {
      if (!ticker.action) continue;
      const account = { ledger: this.#ledger, orders: this.#orders, venue: this.terms.venue };
      for (const event of applyCorporateAction(account, ticker, ticker.action, this.#market.step))
        this.#emit(event);
      this.#tidy();
    }
    for (const order of this.#orders) {
      if (order.ticker.trading && isTriggered(order, order.ticker.price))
        this.#goToMarket(order, order.ticker.price);
    }
  }

  submit(instruction: Instruction): Rejection | undefined {
    if (instruction.action === 'hold') return undefined;
    const refusal =
      instruction.action === 'cancel' ? this.#cancel(instruction.orderId) : this.#place(instruction);
    if (!refusal) return undefined;
    const rejection: Rejection = { type: 'rejected', step: this.#market.step, instruction, ...refusal };
    this.#emit(rejection);
    return rejection;
  }

  /** The first rejection that these would meet, sent in order. Nothing is changed. */
  rehearse(instructions: Instruction[]): Rejection | undefined {
    const copy = new Exchange(this.#market, this.terms, 0, () => {});
    copy.#ledger = this.#ledger.copy();
    copy.#liquidity = this.#liquidity.copy();
    copy.#orders = this.#orders.map((order) => ({ ...order }));
    copy.#lastOrderId = this.#lastOrderId;
    for (const instruction of instructions) {
      const rejection = copy.submit(instruction);
      if (rejection) return rejection;
    }
    return undefined;
  }

  /** Waiting orders meet the rest of the bar. After the open its path is unknown, so stops go first: the worse case. */
  close(rest: RestOfBar): void {
    if (this.#orders.length === 0) return;
    const waiting = this.#orders.filter((order) => order.ticker.trading);
    const limits = waiting.filter((order) => order.kind === 'limit');
    for (const order of limits) {
      const { ticker, side, price, step } = order;
      const gapped =
        step < this.#market.step && (side === 'buy' ? ticker.price < price : ticker.price > price);
      if (gapped) this.#fill(order, this.#liquidity.gapped(ticker, side, price, rest.bar(ticker)), 'gap');
    }
    this.#tidy();
    for (const order of waiting) {
      const { low, high } = rest.bar(order.ticker);
      if (isTriggered(order, order.side === 'buy' ? high : low)) this.#goToMarket(order, order.price);
    }
    for (const order of limits) {
      const { ticker, side, price } = order;
      if (order.quantity > 0)
        this.#fill(order, this.#liquidity.resting(ticker, side, price, rest.bar(ticker)), 'resting');
    }
    this.#tidy();
  }

  #cancel(orderId: number): Refusal | undefined {
    const order = this.#orders.find(({ id }) => id === orderId);
    if (!order) return { cause: 'invalid', message: `There is no open order ${orderId}.` };
    this.#drop(order, 'cancelled');
    this.#tidy();
    return undefined;
  }

  #place({ side, symbol, quantity, kind, price, reason }: Order): Refusal | undefined {
    const ticker = this.#market.tickers.find((candidate) => candidate.symbol === symbol);
    if (!ticker?.trading) {
      const trading = this.#market.tickers.filter((other) => other.trading).map((other) => other.symbol);
      return {
        cause: 'invalid',
        message: `${symbol} is not trading. Trading now: ${trading.join(', ') || 'nothing'}.`,
      };
    }
    const { venue } = this.terms;
    if (!(quantity > 0) || floorToLot(venue, quantity) !== quantity) {
      return {
        cause: 'invalid',
        message: `The quantity must be a positive multiple of ${venue.lot}, not ${quantity}.`,
      };
    }
    const { step } = this.#market;
    const id = this.#lastOrderId + 1;
    const order: OpenOrder = {
      id,
      step,
      ticker,
      side,
      quantity,
      kind,
      price: price ?? ticker.price,
      tab: EMPTY_TAB,
    };
    const immediate = kind !== 'stop' || isTriggered(order, ticker.price);
    const offer = immediate
      ? this.#liquidity.crossing(ticker, side, kind === 'limit' ? price : undefined)
      : undefined;
    const refusal = this.#checkMeans(order, offer);
    if (refusal) return refusal;

    this.#lastOrderId = id;
    this.#emit({ type: 'order', step, orderId: id, order: { side, symbol, quantity, kind, price, reason } });
    this.#orders = [...this.#orders, order];
    if (offer) this.#fill(order, offer, kind === 'stop' ? 'stop' : 'book');
    if (offer && kind !== 'limit') this.#drop(order, 'liquidity');
    this.#tidy();
    return undefined;
  }

  /** Open sales reserve no shares, so a stop-loss and a profit target can guard one position. */
  #checkMeans(order: OpenOrder, offer: Offer | undefined): Refusal | undefined {
    const { symbol } = order.ticker;
    const held = this.position(order.ticker).quantity;
    if (order.side === 'sell' && order.quantity > held) {
      const message = `Cannot sell ${quantityText(order.quantity)} ${symbol}: the account holds ${quantityText(held)}, and cannot sell short.`;
      return { cause: 'shares', message };
    }
    // Shares beyond what the market offers are priced too: asking for them is still a miscount.
    const needs = (quantity: number): Money => {
      const now = Math.min(quantity, offer?.available ?? 0);
      const bill = offer && now > 0 ? this.#bill(order, offer, now) : undefined;
      return this.#reserve({ ...order, tab: bill?.tab ?? order.tab }, quantity - now) - (bill?.cash ?? 0);
    };
    const free = this.buyingPower;
    const needed = needs(order.quantity);
    if (needed <= free) return undefined;
    const { venue } = this.terms;
    const means = `needs ${dollars(needed / venue.moneyScale)} with costs, but buying power is ${dollars(free / venue.moneyScale)}`;
    if (order.side === 'sell')
      return { cause: 'cash', message: `The fees exceed the proceeds: the sale ${means}.` };
    const most = largestWithin(venue, Math.min(order.quantity, 1e15), free, needs);
    const message = `Buying ${quantityText(order.quantity)} ${symbol} ${means}, enough for ${quantityText(most)}.`;
    return { cause: 'cash', message };
  }

  #reserve(order: OpenOrder, quantity: number): Money {
    if (order.side === 'sell' || quantity === 0) return 0;
    const sweep = flatSweep(order.price, quantity);
    return -billFor(this.terms, order, quantity, sweep, order.kind === 'limit').cash;
  }

  #bill(order: OpenOrder, offer: Offer, quantity: number, via: Fill['via'] = 'book'): Bill {
    return billFor(this.terms, order, quantity, offer.sweep(quantity), via === 'resting' || via === 'gap');
  }

  #goToMarket(order: OpenOrder, quote: number): void {
    if (order.quantity === 0) return;
    this.#fill(order, this.#liquidity.crossing(order.ticker, order.side, undefined, quote), 'stop');
    this.#drop(order, 'liquidity');
    this.#tidy();
  }

  /** The one path by which shares and cash change hands. */
  #fill(order: OpenOrder, offer: Offer, via: Fill['via']): void {
    const { ticker, side } = order;
    const position = this.position(ticker);
    const wanted = Math.min(order.quantity, offer.available, side === 'sell' ? position.quantity : Infinity);
    if (wanted === 0) return;
    // A stop may come due at a price that its reserve no longer covers.
    const budget = Math.max(0, this.buyingPower + this.#reserve(order, order.quantity));
    const quantity = largestWithin(
      this.terms.venue,
      wanted,
      budget,
      (size) => -this.#bill(order, offer, size, via).cash,
    );
    if (quantity > 0) {
      const { cash, tab, ...bill } = this.#bill(order, offer, quantity, via);
      this.#ledger.settle(ticker.index, side === 'buy' ? quantity : -quantity, cash);
      this.#liquidity.take(ticker, side, quantity);
      order.quantity -= quantity;
      order.tab = tab;
      const { book, taken, quote } = offer;
      this.#emit({
        type: 'fill',
        step: this.#market.step,
        orderId: order.id,
        symbol: ticker.symbol,
        side,
        ...bill,
        quote,
        via,
        position: position.quantity,
        basis: position.basis,
        book: book && { bids: book.bids, asks: book.asks, assumed: book.assumed, taken },
      });
    }
    if (quantity < wanted) this.#drop(order, 'cash');
    if (side === 'sell' && position.quantity === 0) this.#drop(order, 'shares');
  }

  #drop(order: OpenOrder, cause: Dropped['cause']): void {
    if (order.quantity === 0) return;
    this.#emit({
      type: 'dropped',
      step: this.#market.step,
      orderId: order.id,
      quantity: order.quantity,
      cause,
    });
    order.quantity = 0;
  }

  /** Replaces the list, never edits it, so a loop over the old one is safe. */
  #tidy(): void {
    for (const order of this.#orders) {
      if (order.side === 'sell' && this.position(order.ticker).quantity === 0) this.#drop(order, 'shares');
    }
    this.#orders = this.#orders.filter((order) => order.quantity > 0);
  }
}
