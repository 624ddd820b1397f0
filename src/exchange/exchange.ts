import type { MarketView, Prices, RestOfBar } from '../market/feed';
import { keyedRandom } from '../market/random';
import type { Ticker } from '../market/ticker';
import type { Book } from './book';
import { applyCorporateAction, delist } from './corporate-actions';
import { isMiscount, type Journal, type Rejection } from './events';
import { Financing } from './financing';
import { Floor } from './floor';
import type { Ledger, Position } from './ledger';
import { Liquidity } from './liquidity';
import { Matcher } from './matcher';
import { type Money, roundMoney } from './money';
import type { Offer } from './offer';
import { type OpenOrder, openOrderFor } from './open-order';
import { timeoutEventOf } from './order-events';
import type { Instruction, Order, Side } from './orders';
import type { Outages, Stoppage } from './outages';
import { isPlainAccount, plainBill } from './plain-orders';
import { type Exposure, Portfolio } from './portfolio';
import type { Band } from './price-limits';
import {
  checkBand,
  checkLeverage,
  checkLot,
  checkMeans,
  checkShares,
  type Refusal,
  refuseClosedStock,
  refuseStoppage,
  refuseUnknown,
} from './refusals';
import { RiskDesk } from './risk-desk';
import { lacksMeansForLot, largestOrder, largestPart } from './sizing';
import { isClosedStock, type Terms } from './terms';

/** The account as its agent may see and use it. */
export type Broker = Omit<Exchange, 'open' | 'close' | 'atClose' | 'marks' | 'reenact' | 'meet' | 'totals'>;

/** One account's door to the market: it checks orders and runs each step's business in order. */
export class Exchange {
  #matcher: Matcher;
  #portfolio: Portfolio;
  #risk: RiskDesk;
  readonly #financing = new Financing();
  readonly #countsDays: boolean;
  readonly #marksAtOpen: boolean;
  readonly #isPlain: boolean;
  readonly #atClose: Exposure = { long: 0, short: 0, stocks: undefined };
  /** Most steps of most accounts have no business but to be valued. */
  #busy: boolean;
  #day = Number.NaN;
  /** The symbols of this step's orders, for drawing their timeouts. */
  #sent = { step: -1, symbols: [] as string[] };

  constructor(
    private readonly market: MarketView,
    readonly terms: Terms,
    private readonly outages: Outages,
    cash: Money,
    /** Without it, the account keeps no log. */
    private readonly journal?: Journal,
    private readonly floor = new Floor(market, terms),
  ) {
    this.#portfolio = new Portfolio(market, terms, cash);
    this.#matcher = new Matcher(this.#portfolio, new Liquidity(market, terms, floor), outages, journal);
    this.#risk = new RiskDesk(this.#portfolio);
    const { tradesPerDay, dailyLoss } = terms.guardrails;
    this.#marksAtOpen = terms.rules.markAt === 'open';
    this.#isPlain = isPlainAccount(terms);
    this.#countsDays = terms.rules.tPlusOne || tradesPerDay !== null || dailyLoss !== null;
    this.#busy = this.#countsDays || this.#portfolio.onMargin;
  }

  get cash(): Money {
    return this.#portfolio.ledger.cash;
  }

  /** Where each position has its own leverage, what their margins leave. Elsewhere it is `cash`. */
  get freeCash(): Money {
    return this.#portfolio.freeCash;
  }

  get realised(): Money {
    return this.#portfolio.ledger.realised;
  }

  get totals(): Pick<Ledger, 'traded' | 'costs'> {
    return this.#portfolio.ledger;
  }

  /** The value that new positions may have: what nothing ties up, times the leverage. */
  get buyingPower(): Money {
    // An order that names no leverage buys at 1×.
    const { free, byOrder } = this.#portfolio;
    return Math.max(0, Math.floor(free * (byOrder ? 1 : this.terms.rules.maxLeverage)));
  }

  /** At the opening quotes. */
  get equity(): Money {
    return this.#portfolio.equity();
  }

  get marginUsed(): Money {
    return this.#portfolio.onMargin ? roundMoney(this.#portfolio.margin()) : 0;
  }

  get openOrders(): readonly Readonly<OpenOrder>[] {
    return this.#portfolio.orders;
  }

  get risk(): Pick<RiskDesk, 'tradesLeft' | 'tripped'> {
    return this.#risk;
  }

  position(ticker: Ticker): Readonly<Position> {
    return this.#portfolio.position(ticker);
  }

  valueAt(ticker: Ticker, price: number): Money {
    return this.#portfolio.valueAt(ticker, price);
  }

  book(ticker: Ticker): Book | undefined {
    return this.#matcher.liquidity.book(ticker);
  }

  band(ticker: Ticker): Band | undefined {
    return this.#matcher.liquidity.band(ticker);
  }

  stoppage(ticker?: Ticker): Stoppage | undefined {
    return this.outages.stoppage(ticker);
  }

  /** The most that a market order buys now for `budget`, all costs included. */
  affordable(ticker: Ticker, budget: Money = Infinity): number {
    return largestOrder(this.#matcher, this.#risk, ticker, 'buy', budget);
  }

  /** True only if `affordable` would give none. */
  lacksMeansForLot(ticker: Ticker): boolean {
    return lacksMeansForLot(this.#matcher, ticker, Infinity);
  }

  /** The most that a market order may sell now, short sales included. */
  sellable(ticker: Ticker): number {
    const most = this.#portfolio.sellable(ticker);
    return most === Infinity ? largestOrder(this.#matcher, this.#risk, ticker, 'sell', Infinity) : most;
  }

  /** The largest part of an order that the shares, the means and the caps allow now. */
  fit(written: Order, ticker: Ticker): number {
    return largestPart(this.#matcher, this.#risk, written, ticker);
  }

  /** Before the agent decides. */
  open(): void {
    if (this.#busy || this.market.eventful.length > 0) this.#openBooks();
  }

  #openBooks(): void {
    const portfolio = this.#portfolio;
    if (this.#countsDays) this.#turnDay(this.floor.day());
    const charge = portfolio.onMargin && this.#financing.charge(portfolio);
    if (charge) this.journal?.record(charge);
    const { eventful } = this.market;
    for (let i = 0; i < eventful.length; i++) this.#restate(eventful[i]);
    const loss = this.#countsDays ? this.#risk.watchLoss() : undefined;
    if (loss !== undefined) this.#tripBreaker(loss);
    if (this.#isExposed()) this.#matcher.open();
  }

  /** `place`: where among the tickers to look first for the order's symbol. */
  submit(instruction: Instruction, place?: number): Rejection | undefined {
    if (instruction.action === 'hold') return undefined;
    this.#busy = true;
    const refusal =
      instruction.action === 'cancel' ? this.#cancel(instruction.orderId) : this.#place(instruction, place);
    if (!refusal) return undefined;
    const rejection: Rejection = { type: 'rejected', step: this.market.step, instruction, ...refusal };
    this.journal?.record(rejection);
    return rejection;
  }

  /** The rejections that these would meet, sent in order, up to the first miscount. Nothing is changed. */
  rehearse(instructions: Instruction[]): Rejection[] {
    // A rehearsal must not give away which orders will time out.
    const terms = { ...this.terms, disturbances: { ...this.terms.disturbances, timeouts: 0 } };
    const copy = new Exchange(this.market, terms, this.outages, 0, undefined, this.floor);
    copy.#matcher = this.#matcher.copy();
    copy.#portfolio = copy.#matcher.portfolio;
    copy.#risk = this.#risk.copy(copy.#portfolio);
    const rejections: Rejection[] = [];
    for (const instruction of instructions) {
      const rejection = copy.submit(instruction);
      if (rejection) rejections.push(rejection);
      if (rejection && isMiscount(rejection)) break;
    }
    return rejections;
  }

  reenact(ticker: Ticker, side: Side, quantity: number, price: number): void {
    this.#busy = true;
    const order = { side, quantity, symbol: ticker.symbol, kind: 'market' } as const;
    this.#matcher.reenact(openOrderFor(order, ticker, this.#portfolio), price);
  }

  /** In a forward test, the step's orders meet these books from now on. Without a name, the snapshot's. */
  meet(look?: string): void {
    this.#busy = true;
    this.#matcher.liquidity.look = look;
  }

  /** The prices that value the account once a bar is over. */
  marks(rest: RestOfBar): Prices {
    return this.#marksAtOpen ? this.market.quotes : rest.closes;
  }

  /** The value of the positions once a bar is over. The next call overwrites it. */
  atClose(rest: RestOfBar): Readonly<Exposure> {
    return this.#portfolio.exposure(this.marks(rest), this.#atClose);
  }

  /** Plays out the bar. */
  close(rest: RestOfBar): void {
    if (this.#busy) this.#closeBooks(rest);
  }

  #closeBooks(rest: RestOfBar): void {
    const portfolio = this.#portfolio;
    const { liquidity } = this.#matcher;
    liquidity.look = undefined;
    if (this.#isExposed()) this.#playOut(rest);
    if (portfolio.onMargin) this.#financing.carry(portfolio, this.atClose(rest));
    if (this.#countsDays) this.#risk.noteClose(portfolio.equity(this.atClose(rest)));
    liquidity.renew();
    this.#busy = this.#isExposed() || this.#countsDays;
  }

  /** Prices can trade for the account: it has waiting orders, or can be liquidated. */
  #isExposed(): boolean {
    return this.#portfolio.onMargin || this.#portfolio.orders.length > 0;
  }

  #playOut(rest: RestOfBar): void {
    if (this.market.round) rest.withLateOpeners(() => this.#matcher.close(rest));
    else this.#matcher.close(rest);
  }

  #restate(ticker: Ticker): void {
    const portfolio = this.#portfolio;
    const { action } = ticker;
    for (const event of action ? applyCorporateAction(portfolio, ticker, action) : delist(portfolio, ticker))
      this.journal?.record(event);
    this.#matcher.tidy();
  }

  #turnDay(day: number): void {
    if (day === this.#day) return;
    this.#day = day;
    this.#risk.startDay();
    for (const position of this.#portfolio.ledger.positions) position.unsettled = 0;
  }

  #tripBreaker(loss: number): void {
    this.journal?.record({ type: 'breaker', step: this.market.step, loss });
    for (const order of this.#portfolio.orders) if (!order.reduceOnly) this.#matcher.drop(order, 'breaker');
    this.#matcher.tidy();
  }

  #cancel(orderId: number): Refusal | undefined {
    const order = this.#portfolio.orders.find(({ id }) => id === orderId);
    if (!order) return { cause: 'invalid', message: `There is no open order ${orderId}.` };
    if (this.stoppage() === 'maintenance') return refuseStoppage('maintenance');
    this.#matcher.drop(order, 'cancelled');
    this.#matcher.tidy();
    return undefined;
  }

  #place(written: Order, place?: number): Refusal | undefined {
    const portfolio = this.#portfolio;
    const ticker = this.floor.ticker(written.symbol, place);
    if (ticker && isClosedStock(this.terms, ticker)) return refuseClosedStock(ticker.symbol);
    if (!ticker?.trading) return refuseUnknown(written.symbol, this.market.tickers);
    const order = openOrderFor(written, ticker, portfolio);
    const offer = this.#matcher.liquidity.offerFor(order);
    const bill = this.#isPlain && offer && plainBill(portfolio, order, offer);
    if (!bill) return this.#examine(written, order, offer);
    this.#matcher.accept(order, written.reason);
    this.#matcher.fillWhole(order, offer, bill);
    return undefined;
  }

  /** A new check here needs its place in `isPlainAccount` too. */
  #examine(written: Order, order: OpenOrder, offer: Offer | undefined): Refusal | undefined {
    const portfolio = this.#portfolio;
    const { ticker } = order;
    const immediate = offer !== undefined;
    const refusal =
      checkLot(portfolio, order) ??
      refuseStoppage(this.stoppage(ticker), ticker.symbol) ??
      checkShares(portfolio, order, immediate) ??
      checkLeverage(portfolio, order) ??
      checkMeans(portfolio, order, offer) ??
      checkBand(this.band(ticker), order, immediate) ??
      this.#risk.check(order);
    if (refusal) return refusal;

    const fate = this.terms.disturbances.timeouts === 0 ? 'answered' : this.#fateOf(ticker.symbol);
    if (fate !== 'lost') {
      this.#matcher.accept(order, written.reason);
      this.#risk.noteTrade();
    }
    if (fate !== 'answered')
      this.journal?.record(timeoutEventOf(order, written.price, fate === 'unanswered'));
    if (fate !== 'lost') this.#matcher.cross(order, offer);
    return undefined;
  }

  /** The draw depends on the order's place among its symbol's, so two agents that send the same meet the same fate. */
  #fateOf(symbol: string): 'answered' | 'unanswered' | 'lost' {
    const { seed, disturbances } = this.terms;
    const { step } = this.market;
    if (this.#sent.step !== step) this.#sent = { step, symbols: [] };
    const place = this.#sent.symbols.filter((earlier) => earlier === symbol).length;
    this.#sent.symbols.push(symbol);
    const random = keyedRandom(seed, `timeout ${place}`, symbol, this.market.time);
    if (random() >= disturbances.timeouts) return 'answered';
    return random() < 0.5 ? 'lost' : 'unanswered';
  }
}
