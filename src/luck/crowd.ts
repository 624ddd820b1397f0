import type { Agent, Desk } from '../agents/agent';
import type { Memory } from '../agents/llm/memory';
import { Exchange } from '../exchange/exchange';
import { Floor } from '../exchange/floor';
import type { Money } from '../exchange/money';
import { Outages } from '../exchange/outages';
import { type Terms, termsOf } from '../exchange/terms';
import { toMoney } from '../exchange/venue';
import type { Dataset } from '../market/dataset';
import { MarketFeed, type MarketView } from '../market/feed';
import { type Setup, stepTimes } from '../run/spec';

/** An account that keeps running totals in place of a log. */
export class Member implements Desk {
  readonly broker: Exchange;
  readonly memory: Memory = { summary: '', turns: [] };
  readonly recent = [];
  /** At the last close. */
  equity: Money;
  #steps = 0;
  #equitySum = 0;
  #exposureSum = 0;

  constructor(
    readonly market: MarketView,
    terms: Terms,
    outages: Outages,
    floor: Floor,
    readonly startingCash: Money,
    private readonly agent: Agent,
  ) {
    this.equity = startingCash;
    this.broker = new Exchange(market, terms, outages, startingCash, undefined, floor);
  }

  get costs(): Money {
    return this.broker.totals.costs;
  }

  /** As in a run's own figures. */
  get exposure(): number {
    return this.#exposureSum / this.#steps;
  }

  get turnover(): number {
    return this.#equitySum > 0 ? (this.broker.totals.traded * this.#steps) / this.#equitySum : 0;
  }

  record(): void {}

  play(feed: MarketFeed): void {
    this.broker.open();
    if (this.agent(this)) throw new Error('An agent that waits for answers cannot trade in a crowd.');
    this.broker.close(feed);
    const { long, short } = this.broker.atClose(feed);
    this.equity = this.broker.cash + long - short;
    this.#steps++;
    this.#equitySum += this.equity;
    if (this.equity > 0) this.#exposureSum += (long + short) / this.equity;
  }
}

/** Scripted agents in lockstep on one feed. Each ends, to the cent, as it would in a run of its own. */
export class Crowd {
  readonly members: readonly Member[];
  readonly #feed: MarketFeed;
  readonly #outages: Outages;
  readonly #times: Float64Array;
  #done = 0;

  /** It starts where the set-up's warm-up ends. */
  constructor(setup: Omit<Setup, 'agent'>, dataset: Dataset, agents: readonly Agent[]) {
    const terms = termsOf(setup);
    this.#times = stepTimes(dataset.times, setup);
    this.#feed = new MarketFeed(dataset, setup.symbols);
    const { view } = this.#feed;
    this.#outages = new Outages(view, terms);
    const floor = new Floor(view, terms);
    const cash = toMoney(terms.venue, setup.cash);
    this.members = agents.map((agent) => new Member(view, terms, this.#outages, floor, cash, agent));
    while (this.#done < setup.warmUpSteps) this.#advance();
  }

  step(): void {
    this.#advance();
    for (const member of this.members) member.play(this.#feed);
  }

  #advance(): void {
    this.#feed.advance(this.#done, this.#times[this.#done++]);
    this.#outages.advance(() => {});
  }
}
