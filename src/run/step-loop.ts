import type { Agent, Desk, Facilities, Render } from '../agents/agent';
import type { createAgent } from '../agents/create';
import { recorded } from '../agents/recorded';
import { rebalance } from '../agents/scripted/allocators';
import { buyAndHold } from '../agents/scripted/investors';
import { momentum } from '../agents/scripted/signals';
import { agentSetup, holdsRebalanced, passiveSetup, publishedOf } from '../benchmarks/catalogue';
import type { Blindfold } from '../blind/blindfold';
import type { Exchange } from '../exchange/exchange';
import { type Money, roundMoney } from '../exchange/money';
import { Outages } from '../exchange/outages';
import { baselineTerms, termsOf, venueOf } from '../exchange/terms';
import { toMoney } from '../exchange/venue';
import type { Dataset, NewsItem } from '../market/dataset';
import { MarketFeed, type MarketView, type Prices } from '../market/feed';
import { indexGrowth } from '../market/index-levels';
import { Newswire } from '../market/newswire';
import { findRecording } from '../market/recording';
import { countBefore } from '../market/time';
import type { AskModel } from '../models/reply';
import { Account } from './account';
import type { RunEvent } from './events';
import { ledgerMarks } from './ledger-marks';
import { askInRounds, onRoundsOnly } from './live-rounds';
import { emptyLog, type Log } from './log';
import { LogWriter } from './log-writer';
import { type AgentSetup, type Setup, stepTimes } from './spec';

/** Raise it with any change that can alter the result or the requests of a given set-up, dataset and tape. */
export const ENGINE_VERSION = 2;

/** Of a news item, in characters. */
const LONGEST_SUMMARY = 600;

const askNobody: AskModel = () =>
  Promise.reject(new Error('This agent needs answers, and has nobody to ask.'));

/** The agents and what surrounds them. They are handed in, so that a recording plays without loading them. */
export interface Cast {
  createAgent: typeof createAgent;
  rendererOf(agent: AgentSetup, market: MarketView): Render;
  blindfoldOf(setup: Setup, dataset: Dataset): Blindfold | undefined;
  supervised(agent: Agent, setup: Setup): Agent;
}

export interface Variation {
  render?: Render;
  /** Takes the place of the set-up's own, and pays the set-up's costs as they stand. */
  agent?(reenact: Exchange['reenact'], meet: Exchange['meet']): Agent;
  /** Without news and baselines, whose columns then stay empty. */
  bare?: boolean;
}

/** Plays the bars of a run, and logs them. */
export class StepLoop {
  readonly #setup: Setup;
  #times: Float64Array;
  readonly #feed: MarketFeed;
  readonly #outages: Outages;
  readonly #newswire: Newswire;
  readonly #account: Account;
  readonly #buyAndHold: Account;
  readonly #momentum: Account;
  readonly #index: Money[];
  readonly #bare: boolean;
  readonly #blindfold: Blindfold | undefined;
  readonly #countsLines: boolean;
  /** The value of each position at the last close. */
  readonly #closing: Float64Array;
  #done = 0;
  readonly #writer: LogWriter;

  constructor(
    { createAgent, rendererOf, blindfoldOf, supervised }: Cast,
    setup: Setup,
    dataset: Dataset,
    ask: AskModel = askNobody,
    { render, agent: standIn, bare = false }: Variation = {},
  ) {
    const { symbols, seed, disturbances, warmUpSteps } = setup;
    const times = stepTimes(dataset.times, setup);
    this.#setup = setup;
    this.#times = times;
    this.#bare = bare;
    this.#closing = new Float64Array(symbols.length);
    this.#feed = new MarketFeed(dataset, symbols, times[0]);
    const { view } = this.#feed;
    if (!bare) for (const ticker of view.tickers) ticker.addUpCloses();
    this.#outages = new Outages(view, termsOf(setup));
    this.#newswire = new Newswire(bare || !setup.news ? { ...dataset, news: [] } : dataset, {
      symbols,
      seed,
      start: times[0],
      delayBars: disturbances.newsDelayBars,
    });
    const cash = toMoney(venueOf(setup), setup.cash);
    const open = (terms: Setup, trades: Agent, writer?: LogWriter): Account =>
      new Account(view, termsOf(terms), this.#outages, cash, trades, writer);
    const reenact: Exchange['reenact'] = (...fill) => this.#account.broker.reenact(...fill);
    const meet: Exchange['meet'] = (look) => this.#account.broker.meet(look);
    const inRounds = (agent: Agent, keepsTime = false): Agent =>
      dataset.live ? onRoundsOnly(agent, keepsTime) : agent;
    const blindfold = standIn ? undefined : blindfoldOf(setup, dataset);
    this.#blindfold = blindfold;
    this.#writer = new LogWriter(blindfold);
    const known = blindfold?.setup() ?? setup;
    const facilities: Facilities = {
      times,
      ask: dataset.live ? askInRounds(ask, view, meet, this.#record) : ask,
      openEnded: dataset.live !== undefined,
      render: render ?? rendererOf(known.agent, view),
      archive: { documents: (skip) => this.#newswire.documents(skip) },
      nextMove: (ticker) => this.#feed.nextMove(ticker, times[warmUpSteps]),
    };
    const trades = standIn
      ? standIn(reenact, meet)
      : known.agent.kind === 'recording'
        ? recorded(findRecording(dataset, known.agent.model), reenact)
        : createAgent(known, known.agent, blindfold?.facilities(facilities) ?? facilities);
    const covered = blindfold?.cover(trades) ?? trades;
    const own = standIn ? { ...agentSetup(setup), costs: setup.costs } : agentSetup(setup);
    const held = setup.rulebook ? supervised(covered, setup) : covered;
    this.#account = open(own, standIn ? covered : inRounds(held, 'decideEvery' in setup.agent), this.#writer);
    this.#buyAndHold = open(
      baselineTerms(passiveSetup(setup)),
      inRounds(holdsRebalanced(setup) ? rebalance() : buyAndHold()),
    );
    this.#momentum = open(baselineTerms(setup), inRounds(momentum()));
    const published = publishedOf(setup);
    this.#countsLines = !bare && (published?.convention.countsLines ?? false);
    const growth =
      dataset.index && indexGrowth(dataset.index, times.subarray(warmUpSteps), published ? 'close' : 'open');
    this.#index = growth?.map((multiple) => roundMoney(cash * multiple)) ?? [];
  }

  get stepsDone(): number {
    return this.#done;
  }

  get totalSteps(): number {
    return this.#times.length;
  }

  get unsettled(): readonly RunEvent[] {
    return this.#writer.unsettled;
  }

  /** Plays one bar. If it throws, the log keeps the earlier steps and the simulation is spent. */
  step(): Promise<void> | undefined {
    const deciding = this.decide();
    if (deciding) return deciding.then(() => this.close());
    this.close();
    return undefined;
  }

  /** The first half of a step. On the live clock, `close` has to wait for the bar to end. */
  decide(): Promise<void> | undefined {
    this.open();
    return this.#account.decide();
  }

  /** Takes in a forward test's record that has grown, and goes on as far as that does. */
  follow(dataset: Dataset): void {
    this.#times = dataset.times.subarray(countBefore(dataset.times, this.#times[0]));
    this.#feed.follow(dataset);
    if (this.#setup.news) this.#newswire.follow(dataset);
  }

  /** The step that is decided but not closed, valued at its opening quotes. The baselines have yet to move. */
  openStep(): Log {
    const { broker, market } = this.#account;
    const values = market.tickers.map((ticker) => broker.valueAt(ticker, ticker.price));
    const held = (baseline: Account): Money[] => [baseline.broker.equity];
    return {
      ...emptyLog(this.#done),
      events: [...this.unsettled],
      time: [market.time],
      equity: [broker.equity],
      cash: [broker.cash],
      invested: [broker.equity - broker.cash],
      gross: [values.reduce((sum, value) => sum + Math.abs(value), 0)],
      buyAndHold: held(this.#buyAndHold),
      momentum: held(this.#momentum),
      closing: Object.fromEntries(values.map((value, i) => [this.#setup.symbols[i], value])),
    };
  }

  /** Plays up to `step`, or else to the first step whose agent has to wait, and gives that to wait for. */
  playOn(step: number): Promise<void> | undefined {
    while (this.#done < step) {
      const deciding = this.step();
      if (deciding) return deciding;
    }
    return undefined;
  }

  async playTo(step: number): Promise<void> {
    for (let deciding = this.playOn(step); deciding; deciding = this.playOn(step)) await deciding;
  }

  /** Opens the next bar and stops where the agent would decide. Alone, it is for looking only. */
  open(): Desk {
    const step = this.#done;
    this.#feed.advance(step, this.#times[step]);
    this.#outages.advance(this.#record);
    const news = this.#newswire.deliver(this.#times[step]);
    if (news.length > 0) this.#announce(news);
    this.#account.broker.open();
    return this.#account;
  }

  /** The same, as the run's own agent would find it: masked, if it is blind. */
  openForAgent(): Desk {
    const desk = this.open();
    return this.#blindfold?.desk(desk) ?? desk;
  }

  /** The whole steps played since the last call. */
  takeLog(): Log {
    const log = this.#writer.take();
    if (this.#bare) Object.assign(log, { buyAndHold: [], momentum: [] });
    if (this.#index.length > 0) {
      const first = log.firstStep - this.#setup.warmUpSteps;
      log.index = log.time.map((_, step) => this.#index[first + step] ?? this.#account.startingCash);
    }
    if (log.time.length > 0)
      log.closing = Object.fromEntries(this.#setup.symbols.map((symbol, i) => [symbol, this.#closing[i]]));
    return log;
  }

  readonly #record = (event: RunEvent): void => this.#account.record(event);

  close(): void {
    const { broker, market } = this.#account;
    broker.close(this.#feed);
    const { long, short } = broker.atClose(this.#feed);
    if (!(Math.abs(broker.cash) + long + short <= Number.MAX_SAFE_INTEGER)) {
      throw new Error('The account has grown too large to be counted exactly. Start with less cash.');
    }
    const buyAndHold = this.#playBaseline(this.#buyAndHold);
    const momentum = this.#playBaseline(this.#momentum);
    const marks = broker.marks(this.#feed);
    for (let i = 0; i < market.tickers.length; i++)
      this.#closing[i] = broker.valueAt(market.tickers[i], marks[i]);
    if (this.#countsLines) this.#markLines(broker.cash + long - short, marks);
    this.#writer.endStep(market.time, broker.cash, long, short, buyAndHold, momentum);
    this.#done++;
  }

  #announce(news: NewsItem[]): void {
    for (const item of news)
      this.#record({
        type: 'news',
        step: this.#done,
        ...item,
        summary: item.summary?.slice(0, LONGEST_SUMMARY),
      });
  }

  /** A step with no trade is one line, except in a recording, which has the lines that it has. */
  #markLines(closing: Money, marks: Prices): void {
    const { broker, market } = this.#account;
    const prices = new Map(market.tickers.map((ticker) => [ticker.symbol, marks[ticker.index]]));
    const equity = ledgerMarks(
      this.unsettled,
      closing,
      broker.terms.venue,
      (symbol) => prices.get(symbol) ?? 0,
    );
    if (equity.length === 0 && this.#setup.agent.kind !== 'recording') equity.push(closing);
    this.#writer.unsettled.push({ type: 'marks', step: market.step, equity });
  }

  #playBaseline(account: Account): number {
    if (this.#bare || this.#done < this.#setup.warmUpSteps) return account.startingCash;
    const { broker } = account;
    broker.open();
    account.decide();
    broker.close(this.#feed);
    const { long, short } = broker.atClose(this.#feed);
    return broker.cash + long - short;
  }
}
