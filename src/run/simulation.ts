import type { Desk } from '../agents/agent';
import { createAgent } from '../agents/create';
import { buyAndHold, momentum } from '../agents/scripted/baselines';
import { toMoney, VENUES } from '../exchange/venue';
import type { Dataset } from '../market/dataset';
import { MarketFeed } from '../market/feed';
import { timesBetween } from '../market/time';
import type { AskModel } from '../models/reply';
import { Account } from './account';
import type { RunEvent } from './events';
import { emptyLog, type Log } from './log';
import type { Setup } from './spec';

/** Raise it with any change that can alter the result of a given set-up, dataset and tape. */
export const ENGINE_VERSION = 1;

/** A run in progress: a pure function of its set-up, its dataset and the answers from `ask`. */
export class Simulation {
  readonly #times: Float64Array;
  readonly #feed: MarketFeed;
  readonly #account: Account;
  readonly #buyAndHold: Account;
  readonly #momentum: Account;
  #done = 0;
  #log = emptyLog();
  /** The events of the step under way, which join the log only when it is whole. */
  #unsettled: RunEvent[] = [];

  constructor(setup: Setup, dataset: Dataset, ask: AskModel) {
    this.#times = timesBetween(dataset.times, setup.start, setup.end);
    this.#feed = new MarketFeed(dataset, setup.symbols);
    const { view } = this.#feed;
    const terms = { venue: VENUES[setup.venue], costs: setup.costs, seed: setup.seed };
    const cash = toMoney(terms.venue, setup.cash);
    this.#account = new Account(view, terms, cash, createAgent(setup.agent, ask), (event) =>
      this.#unsettled.push(event),
    );
    this.#buyAndHold = new Account(view, terms, cash, buyAndHold());
    this.#momentum = new Account(view, terms, cash, momentum());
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
    this.#feed.advance(this.#done, this.#times[this.#done]);
    this.#account.broker.open();
    return this.#account;
  }

  /** The whole steps played since the last call. */
  takeLog(): Log {
    const log = this.#log;
    this.#log = emptyLog(this.#done);
    return log;
  }

  #close(): void {
    const log = this.#log;
    const { broker, market } = this.#account;
    const invested = this.#account.close(this.#feed);
    log.time.push(market.time);
    log.cash.push(broker.cash);
    log.invested.push(invested);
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
    return account.close(this.#feed) + account.broker.cash;
  }
}
