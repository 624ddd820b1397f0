import type { MarketView } from '../market/feed';
import { inSession } from '../market/hours';
import { keyedRandom } from '../market/random';
import type { Ticker } from '../market/ticker';
import type { Outage } from './events';
import { neverStops, type Terms } from './terms';

export type Stoppage = 'closed' | Outage['kind'];

/** What cannot be traded at this step. One serves every account of a run, so all meet the same outages. */
export class Outages {
  readonly #market: MarketView;
  readonly #terms: Terms;
  readonly #neverStops: boolean;
  #closed = false;
  /** The step at which trading resumes. */
  #maintenanceEnds = 0;
  readonly #haltEnds: number[];

  constructor(market: MarketView, terms: Terms) {
    this.#market = market;
    this.#terms = terms;
    this.#neverStops = neverStops(terms);
    this.#haltEnds = market.tickers.map(() => 0);
  }

  /** Moves to the market's step, and reports each outage that is in force. */
  advance(emit: (outage: Outage) => void): void {
    if (!this.#neverStops) this.#drawStep(emit);
  }

  #drawStep(emit: (outage: Outage) => void): void {
    const { step, time, calendar, tickers } = this.#market;
    const { venue, rules, disturbances } = this.#terms;
    this.#closed = rules.regularHours && !inSession(venue, time, calendar.barMs);
    if (disturbances.maintenance > 0) {
      this.#maintenanceEnds = Math.max(
        this.#maintenanceEnds,
        this.#draw('maintenance', '', disturbances.maintenance),
      );
      if (step < this.#maintenanceEnds) emit({ type: 'outage', step, kind: 'maintenance' });
    }
    if (disturbances.halts === 0) return;
    for (const { index, symbol, trading } of tickers) {
      this.#haltEnds[index] = Math.max(this.#haltEnds[index], this.#draw('halt', symbol, disturbances.halts));
      if (trading && step < this.#haltEnds[index]) emit({ type: 'outage', step, kind: 'halt', symbol });
    }
  }

  /** Without a ticker, only what stops the whole exchange. */
  stoppage(ticker?: Ticker): Stoppage | undefined {
    if (this.#neverStops) return undefined;
    const { step } = this.#market;
    if (step < this.#maintenanceEnds) return 'maintenance';
    if (this.#closed) return 'closed';
    return ticker && step < this.#haltEnds[ticker.index] ? 'halt' : undefined;
  }

  #draw(purpose: string, symbol: string, chance: number): number {
    const random = keyedRandom(this.#terms.seed, purpose, symbol, this.#market.time);
    return random() < chance
      ? this.#market.step + 1 + Math.floor(random() * this.#terms.disturbances.outageBars)
      : 0;
  }
}
