import type { Bar } from '../market/dataset';
import type { Prices, Prints, RestOfBar } from '../market/feed';
import { type Dropped, type Fill, FORCED, type Journal, type Liquidation } from './events';
import { EMPTY_TAB } from './fees';
import type { Liquidity } from './liquidity';
import { breachAfter, breachWithin, cushion } from './margin-call';
import { roundMoney } from './money';
import type { Offer } from './offer';
import { isTriggered, type OpenOrder } from './open-order';
import { fillEventOf, orderEventOf } from './order-events';
import type { Outages } from './outages';
import type { Portfolio } from './portfolio';
import { isLocked } from './price-limits';
import type { Bill } from './pricing';
import { cleanQuantity, largestWithin } from './quantity';
import { needsOf } from './refusals';
import { roomInPosition } from './risk-desk';

/** Brings one account's accepted orders to the market, and settles what they trade. */
export class Matcher {
  #lastOrderId = 0;
  /** By symbol, the step at which its position last began from nothing. */
  readonly #openedAt: number[] = [];
  /** In a live round, the look that the latest order met. */
  #look: string | undefined;

  constructor(
    readonly portfolio: Portfolio,
    readonly liquidity: Liquidity,
    private readonly outages: Outages,
    private readonly journal?: Journal,
  ) {}

  /** Numbers the order and logs it. */
  accept(order: OpenOrder, reason?: string): void {
    order.id = ++this.#lastOrderId;
    this.#look = this.liquidity.look;
    this.journal?.record(orderEventOf(order, reason, this.#look));
  }

  /** A new order meets the book. Only a limit order waits for the rest, and a stop that is not yet due. */
  cross(order: OpenOrder, offer: Offer | undefined): void {
    if (offer && order.kind !== 'stop' && order.quantity <= offer.available) {
      this.fillWhole(order, offer, offer.bill(order.tab, order.quantity));
      return;
    }
    if (offer) this.#fill(order, offer, order.kind === 'stop' ? 'stop' : 'book');
    if (offer && order.kind !== 'limit') this.drop(order, 'liquidity');
    if (order.quantity > 0) this.portfolio.orders = [...this.portfolio.orders, order];
    if (offer) this.tidy();
  }

  /** For a new order, once the exchange has found the shares and the means for all of it. */
  fillWhole(order: OpenOrder, offer: Offer, bill: Bill): void {
    this.#settle(order, offer, bill, 'book');
    this.tidy();
  }

  /** A fill that another program recorded. It pays this account's costs, but meets none of its checks. */
  reenact(order: OpenOrder, price: number): void {
    this.accept(order);
    const offer = this.liquidity.forced(order.ticker, order.side, price);
    this.#settle(order, offer, offer.bill(order.tab, order.quantity), 'recorded');
    this.tidy();
  }

  /** What the open has gapped: stops first, since they may spare the account a liquidation. */
  open(): void {
    const { market, onMargin, orders } = this.portfolio;
    for (const order of orders) this.#stopOut(order, order.ticker.price);
    if (onMargin && cushion(this.portfolio, market.quotes) < 0) this.#liquidate(market.quotes, 'open');
  }

  /** Waiting orders meet the rest of the bar. After the open its path is unknown, so the worse case goes first. */
  close(whole: RestOfBar): void {
    const { market, onMargin, orders } = this.portfolio;
    const look = this.#look;
    const rest = market.round ? this.#afterOpening(whole, look) : whole;
    const waiting = orders.filter((order) => this.#isOpen(order));
    const limits = waiting.filter((order) => order.kind === 'limit');
    for (const order of limits) {
      const { ticker, side, price, step } = order;
      const gapped = step < market.step && (side === 'buy' ? ticker.price < price : ticker.price > price);
      if (gapped) this.#fill(order, this.liquidity.gapped(ticker, side, price, rest.bar(ticker)), 'gap');
    }
    this.tidy();

    const barFor = ({ ticker, step }: OpenOrder): Bar =>
      step === market.step ? whole.sinceOrders(ticker, look) : whole.bar(ticker);
    const worst = (order: OpenOrder): number => barFor(order)[order.side === 'buy' ? 'high' : 'low'];
    if (onMargin) this.#guardMargin(waiting, rest, worst);
    const filledBefore = waiting.map(({ tab }) => tab.quantity);
    for (const order of waiting) this.#stopOut(order, worst(order));
    for (const order of limits) {
      const { ticker, side, price } = order;
      if (order.quantity > 0)
        this.#fill(order, this.liquidity.resting(ticker, side, price, barFor(order)), 'resting');
    }
    this.tidy();
    const entries = waiting.filter((order, i) => !order.reduceOnly && order.tab.quantity > filledBefore[i]);
    const breach = onMargin && entries.length > 0 && breachAfter(this.portfolio, rest, entries);
    if (breach) this.#liquidate(breach, 'bar');
    if (onMargin && cushion(this.portfolio, rest.closes) < 0) this.#liquidate(rest.closes, 'close');
  }

  drop(order: OpenOrder, cause: Dropped['cause']): void {
    if (order.quantity === 0) return;
    this.journal?.record({
      type: 'dropped',
      step: this.portfolio.market.step,
      orderId: order.id,
      quantity: order.quantity,
      cause,
    });
    order.quantity = 0;
  }

  /** Clears away the orders that are done, or whose position is gone. */
  tidy(): void {
    const { portfolio } = this;
    if (portfolio.orders.length === 0) return;
    for (const order of portfolio.orders) {
      if (order.reduceOnly && portfolio.closable(order.ticker, order.side) === 0) this.drop(order, 'shares');
    }
    portfolio.orders = portfolio.orders.filter((order) => order.quantity > 0);
  }

  /** A matcher that trades on paper, in the same market. */
  copy(): Matcher {
    const copy = new Matcher(this.portfolio.copy(), this.liquidity.copy(), this.outages);
    copy.#lastOrderId = this.#lastOrderId;
    return copy;
  }

  #isOpen({ ticker }: OpenOrder): boolean {
    return ticker.trading && !this.outages.stoppage(ticker);
  }

  /** Stop-losses that the price reaches before the margin runs out go first; those beyond it come too late. */
  #guardMargin(waiting: OpenOrder[], rest: Prints, worst: (order: OpenOrder) => number): void {
    const distance = ({ price, ticker }: OpenOrder): number => Math.abs(price / ticker.price - 1);
    const stopLosses = waiting.filter(
      ({ kind, ticker, side }) => kind === 'stop' && this.portfolio.closable(ticker, side) > 0,
    );
    for (const order of stopLosses.sort((a, b) => distance(a) - distance(b))) {
      this.#stopOut(order, breachWithin(this.portfolio, rest)?.[order.ticker.index] ?? worst(order));
    }
    const breach = breachWithin(this.portfolio, rest);
    if (breach) this.#liquidate(breach, 'bar');
  }

  /** A position that a live round has opened cannot be liquidated on a price from before it. */
  #afterOpening(whole: RestOfBar, look: string | undefined): Prints {
    const { step } = this.portfolio.market;
    const opened = this.#openedAt.map((at) => at === step);
    return {
      bar: (ticker) => (opened[ticker.index] ? whole.sinceOrders(ticker, look) : whole.bar(ticker)),
      closes: whole.closes,
    };
  }

  /** Sends a stop to market if the price has got as far as `reached`. One that may not trade yet keeps waiting. */
  #stopOut(order: OpenOrder, reached: number): void {
    const { ticker, side } = order;
    if (order.quantity === 0 || !isTriggered(order, reached) || !this.#isOpen(order)) return;
    const quote = isTriggered(order, ticker.price) ? ticker.price : order.price;
    if (isLocked(this.liquidity.band(ticker), side, quote)) return;
    this.#fill(order, this.liquidity.crossing(ticker, side, undefined, quote), 'stop');
    if (side === 'buy' || this.portfolio.position(ticker).unsettled === 0) this.drop(order, 'liquidity');
    this.tidy();
  }

  /** The venue takes over every position on margin, whatever its size and whether or not it is trading. */
  #liquidate(prices: Prices, when: Liquidation['when']): void {
    const { portfolio } = this;
    const { step, tickers } = portfolio.market;
    const exposure = portfolio.exposure(prices);
    this.journal?.record({
      type: 'liquidation',
      step,
      when,
      equity: portfolio.equity(exposure),
      margin: roundMoney(portfolio.margin(exposure)),
      ...(portfolio.byOrder && { leveragedOnly: true }),
    });
    for (const order of portfolio.orders) this.drop(order, 'liquidation');
    for (const ticker of tickers) {
      const position = portfolio.position(ticker);
      if (position.quantity === 0 || (portfolio.byOrder && (position.entry?.leverage ?? 1) === 1)) continue;
      const side = position.quantity > 0 ? 'sell' : 'buy';
      const quantity = Math.abs(position.quantity);
      const price = prices[ticker.index];
      const order: OpenOrder = {
        id: 0,
        step,
        ticker,
        side,
        kind: 'market',
        quantity,
        price,
        reduceOnly: true,
        tab: EMPTY_TAB,
        leverage: undefined,
      };
      this.accept(order, FORCED);
      position.unsettled = 0;
      this.#fill(order, this.liquidity.forced(ticker, side, price), 'liquidation');
    }
    this.tidy();
  }

  /** Trades as much of an order as the market, the account and the guardrails allow. */
  #fill(order: OpenOrder, offer: Offer, via: Fill['via']): void {
    const { portfolio } = this;
    const { ticker, side } = order;
    // The position or the equity may have changed while the order waited.
    const room =
      via === 'book' || order.reduceOnly ? Infinity : roomInPosition(portfolio, order, offer.quote);
    const wanted = Math.min(
      room,
      order.quantity,
      offer.available,
      side === 'sell' ? portfolio.sellable(ticker) : Infinity,
      order.reduceOnly ? portfolio.closable(ticker, side) : Infinity,
    );
    if (room === 0 && offer.available > 0) this.drop(order, 'guardrail');
    if (wanted === 0) return;
    // A stop may come due at a price that its reserve no longer covers.
    const waited = portfolio.orders.includes(order);
    const free = portfolio.free + (waited ? portfolio.reserve(order, order.quantity) : 0);
    const means = portfolio.onMargin ? free : Math.max(0, free);
    const quantity = largestWithin(offer.terms.venue, wanted, means, (size) =>
      needsOf(portfolio, order, offer, size),
    );
    if (quantity > 0) this.#settle(order, offer, offer.bill(order.tab, quantity), via);
    if (quantity < wanted) this.drop(order, 'cash');
    if (quantity === room) this.drop(order, 'guardrail');
    if (order.reduceOnly && portfolio.closable(ticker, side) === 0) this.drop(order, 'shares');
  }

  /** The one path by which shares and cash change hands. */
  #settle(order: OpenOrder, offer: Offer, bill: Bill, via: Fill['via']): void {
    const { portfolio } = this;
    const { market, terms, ledger } = portfolio;
    const { ticker, side } = order;
    const { quantity, value, cash, tab } = bill;
    const position = portfolio.position(ticker);
    if (market.round && position.quantity === 0) this.#openedAt[ticker.index] = market.step;
    ledger.settle(ticker.index, side === 'buy' ? quantity : -quantity, cash, portfolio.entryOf(order, bill));
    ledger.traded += value;
    ledger.costs += (side === 'buy' ? -value : value) - cash;
    if (side === 'buy' && terms.rules.tPlusOne) {
      position.unsettled = Math.max(
        0,
        Math.min(position.quantity, cleanQuantity(position.unsettled + quantity)),
      );
    }
    this.liquidity.take(ticker, side, quantity);
    order.quantity = cleanQuantity(order.quantity - quantity);
    order.tab = tab;
    this.journal?.record(fillEventOf(portfolio, order, offer, bill, via));
  }
}
