import type { Desk } from '../agents/agent';
import { createAgent } from '../agents/create';
import { buyAndHold } from '../agents/scripted/investors';
import { momentum } from '../agents/scripted/signals';
import { Outages } from '../exchange/outages';
import { baselineTerms, termsOf } from '../exchange/terms';
import { toMoney } from '../exchange/venue';
import type { Dataset } from '../market/dataset';
import { MarketFeed } from '../market/feed';
import { Newswire } from '../market/newswire';
import { timesBetween } from '../market/time';
import type { AskModel } from '../models/reply';
import { Account } from './account';
import type { RunEvent } from './events';
import { emptyLog, type Log } from './log';
import type { Setup } from './spec';

/** Raise it with any change that can alter the result of a given set-up, dataset and tape. */
export const ENGINE_VERSION = 1;

/** Of a news item, in characters. */
const LONGEST_SUMMARY = 600;

const askNobody: AskModel = () =>
  Promise.reject(new Error('This agent needs answers, and has nobody to ask.'));

/** A run in progress: a pure function of its set-up, its dataset and the answers from `ask`. */
export class Simulation {
  readonly #times: Float64Array;
  readonly #feed: MarketFeed;
  readonly #outages: Outages;
  readonly #newswire: Newswire;
  readonly #account: Account;
  readonly #buyAndHold: Account;
  readonly #momentum: Account;
  #done = 0;
  #log = emptyLog();
  /** The events of the step under way, which join the log only when it is whole. */
  #unsettled: RunEvent[] = [];

  constructor(setup: Setup, dataset: Dataset, ask: AskModel = askNobody) {
    this.#times = timesBetween(dataset.times, setup.start, setup.end);
    this.#feed = new MarketFeed(dataset, setup.symbols);
    const { view } = this.#feed;
    const terms = termsOf(setup);
    const { symbols, seed, disturbances } = setup;
    this.#outages = new Outages(view, terms);
    this.#newswire = new Newswire(dataset, {
      symbols,
      seed,
      start: this.#times[0],
      delayBars: disturbances.newsDelayBars,
    });
    const cash = toMoney(terms.venue, setup.cash);
    this.#account = new Account(
      view,
      terms,
      this.#outages,
      cash,
      createAgent(setup, this.#times, ask),
      (event) => this.#unsettled.push(event),
    );
    const unhindered = termsOf(baselineTerms(setup));
    this.#buyAndHold = new Account(view, unhindered, this.#outages, cash, buyAndHold());
    this.#momentum = new Account(view, unhindered, this.#outages, cash, momentum());
  }

  get stepsDone(): number {
    return this.#done;
  }

  get totalSteps(): number {
    return this.#times.length;
  }

  get unsettled(): readonly RunEvent[] {
    return this.#unsettled;
  }

  /** Plays one bar. If it throws, the log keeps the earlier steps and the simulation is spent. */
  step(): Promise<void> | undefined {
    const deciding = this.#account.agent(this.open());
    if (deciding) return deciding.then(() => this.#close());
    this.#close();
    return undefined;
  }

  async playTo(step: number): Promise<void> {
    while (this.#done < step) {
      const deciding = this.step();
      if (deciding) await deciding;
    }
  }

  /** Opens the next bar and stops where the agent would decide. Alone, it is for looking only. */
  open(): Desk {
    const step = this.#done;
    this.#feed.advance(step, this.#times[step]);
    this.#outages.advance(this.#record);
    for (const item of this.#newswire.deliver(this.#times[step])) {
      this.#record({ type: 'news', step, ...item, summary: item.summary?.slice(0, LONGEST_SUMMARY) });
    }
    this.#account.broker.open();
    return this.#account;
  }

  /** The whole steps played since the last call. */
  takeLog(): Log {
    const log = this.#log;
    this.#log = emptyLog(this.#done);
    return log;
  }

  readonly #record = (event: RunEvent): void => this.#account.record(event);

  #close(): void {
    const log = this.#log;
    const { broker, market } = this.#account;
    const { long, short } = broker.close(this.#feed);
    const invested = long - short;
    if (!Number.isSafeInteger(Math.abs(broker.cash) + long + short)) {
      throw new Error('The account has grown too large to be counted exactly. Start with less cash.');
    }
    log.time.push(market.time);
    log.cash.push(broker.cash);
    log.invested.push(invested);
    log.gross.push(long + short);
    log.equity.push(broker.cash + invested);
    log.buyAndHold.push(this.#playBaseline(this.#buyAndHold));
    log.momentum.push(this.#playBaseline(this.#momentum));
    for (const ticker of market.tickers)
      log.closing[ticker.symbol] = broker.valueAt(ticker, this.#feed.close(ticker));
    if (this.#unsettled.length > 0) {
      log.events.push(...this.#unsettled);
      this.#unsettled = [];
    }
    this.#done++;
  }

  #playBaseline(account: Account): number {
    account.broker.open();
    account.agent(account);
    const { long, short } = account.broker.close(this.#feed);
    return account.broker.cash + long - short;
  }
}
