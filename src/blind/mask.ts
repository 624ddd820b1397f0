import { type Dataset, findSeries } from '../market/dataset';
import { HOURS, offsetAt } from '../market/hours';
import { keyedRandom, shuffled } from '../market/random';
import { countBefore, countLeading, DAY_MS, HOUR_MS } from '../market/time';
import { type Setup, stepTimes } from '../run/spec';

const WEEK_MS = 7 * DAY_MS;
/** So far off that no masked date can be taken for a real one. */
const FAR_FUTURE = Date.UTC(2200, 0, 1);
const SPREAD_WEEKS = 4000;
const WINTER = Date.UTC(2021, 0, 15);

export type MaskedMarket = Pick<Setup, 'symbols' | 'seed' | 'venue' | 'start' | 'end' | 'warmUpSteps'>;

export interface Disguise {
  symbol: string;
  alias: string;
  /** A real price over its masked one, and a masked quantity over its real one. So values stay as they are. */
  scale: number;
}

/** Between 60 and 200, and never within 15% of the real price. */
function scaleFor(price: number, draw: number): number {
  const level = 60 + 80 * draw;
  return price / (Math.abs(price / level - 1) < 0.15 ? 1.4 * level : level);
}

/** What stands for each symbol, price and time. It depends on the seed and the market alone. */
export class Mask {
  /** In the set-up's order. */
  readonly disguises: Disguise[];
  /** The time of the first step. */
  readonly first: number;
  /** Whole weeks, so that weekdays hold. */
  readonly shift: number;
  /** The venue's standard time all year, since a change of clocks would tell the season. */
  readonly zone: string;
  /** The least order is stated this many times too high, so that it does not tell the price of a lot. */
  readonly lotMargin: number;
  readonly #bySymbol: Map<string, Disguise>;
  readonly #realZone: string;
  readonly #standardOffset: number;

  constructor(
    readonly market: MaskedMarket,
    readonly dataset: Dataset,
  ) {
    const { symbols, seed, venue } = market;
    const [first] = stepTimes(dataset.times, market);
    const order = shuffled(symbols, keyedRandom(seed, 'aliases', '', first));
    const digits = Math.max(2, String(symbols.length).length);
    this.first = first;
    this.disguises = symbols.map((symbol) => {
      // A symbol that lists later is scaled by its first open, and nothing scaled is shown before then.
      const price = this.priceAt(symbol, first) ?? findSeries(dataset, symbol).open[0];
      return {
        symbol,
        alias: `ASSET${String(order.indexOf(symbol) + 1).padStart(digits, '0')}`,
        scale: scaleFor(price, keyedRandom(seed, 'level', symbol, first)()),
      };
    });
    this.#bySymbol = new Map(this.disguises.map((disguise) => [disguise.symbol, disguise]));
    const extra = keyedRandom(seed, 'calendar', '', first)() * SPREAD_WEEKS;
    this.shift = Math.ceil((FAR_FUTURE - first) / WEEK_MS + extra) * WEEK_MS;
    this.lotMargin = 1.1 + 1.6 * keyedRandom(seed, 'lot', '', first)();
    this.#realZone = HOURS[venue].zone;
    this.#standardOffset = offsetAt(this.#realZone, WINTER);
    // These zones are named with the opposite sign.
    const hours = -this.#standardOffset / HOUR_MS;
    this.zone = hours === 0 ? 'UTC' : `Etc/GMT${hours > 0 ? '+' : ''}${hours}`;
  }

  of(symbol: string): Disguise | undefined {
    return this.#bySymbol.get(symbol);
  }

  /** A symbol that the run does not trade gets a name too, for the news. */
  alias(symbol: string): string {
    const other = (): number => keyedRandom(this.market.seed, 'alias', symbol, this.first)();
    return this.of(symbol)?.alias ?? `OTHER${3000 + Math.floor(7000 * other())}`;
  }

  /** Bars within a day keep their time on the wall clock. */
  time(real: number): number {
    const summer =
      this.dataset.calendar.barMs < DAY_MS ? offsetAt(this.#realZone, real) - this.#standardOffset : 0;
    return real + this.shift + summer;
  }

  /** The masked time of each of the dataset's bars. An hour that comes twice stays in order. */
  clock(): (real: number) => number {
    const { times } = this.dataset;
    let last = -Infinity;
    const masked = times.map((time) => {
      last = Math.max(last + 1, this.time(time));
      return last;
    });
    return (real) => masked[countBefore(times, real)];
  }

  /** The real open of the last bar that had begun by `time`. */
  priceAt(symbol: string, time: number): number | undefined {
    const series = this.dataset.series.find((one) => one.symbol === symbol);
    return series?.open[countLeading(series.time.length, (bar) => series.time[bar] <= time) - 1];
  }
}
