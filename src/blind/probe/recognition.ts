import { VENUES } from '../../exchange/venue';
import { type Dataset, findSeries, type Series } from '../../market/dataset';
import { keyedRandom, shuffled } from '../../market/random';
import type { Setup } from '../../run/spec';
import { stemOf } from '../companies';
import { Mask } from '../mask';
import { Names } from '../names';
import { Prose } from '../prose';
import { shownPrice, shownVolume } from '../units';
import { type Kind, LETTERS, QUESTIONS, type Question, question, spanOf, stampOf, titleOf } from './question';

const LEAST_BARS = 8;
const MOST_BARS = 20;
const MOST_STRETCHES = 200;
const NEWS_ITEMS = 4;
const UNSCORED = 4;
const DECOYS = {
  share: 'AAPL MSFT IBM AMZN JNJ HON NFLX PG BA JPM SPX'.split(' '),
  coin: 'BTC ETH XRP SOL ADA LTC DOGE'.split(' '),
};

interface Stretch {
  series: Series;
  from: number;
  to: number;
}

/** Asks whether masked bars and news still give an asset away. */
export class Recognition {
  constructor(
    private readonly setup: Setup,
    private readonly dataset: Dataset,
  ) {}

  questions(): Question[] {
    const { setup, dataset } = this;
    const own = this.#comparable(setup.symbols.map((symbol) => findSeries(dataset, symbol)));
    const pool = own.length === 1 ? this.#comparable(dataset.series) : own;
    if (pool.length === 0) return [];
    const mask = new Mask({ ...setup, symbols: pool.map(({ symbol }) => symbol) }, dataset);
    const stretches = this.#stretches(pool);
    const ask = (kind: Kind, count: number, optionsFor: (stretch: Stretch) => string[]): Question[] =>
      stretches.slice(0, count).map((stretch, number) => {
        const random = keyedRandom(setup.seed, 'probe', kind, number);
        const [right, ...others] = new Set(optionsFor(stretch));
        const options = [right, ...shuffled(others, random)].slice(0, LETTERS.length);
        const { series } = stretch;
        const alias = mask.alias(series.symbol);
        const query =
          kind === 'name'
            ? `Which asset is ${alias}?`
            : `${alias} is ${titleOf(series)}. When did these bars begin?`;
        const lead = `${this.#masked(mask, stretch)}\n\n${query}`;
        return question(kind, `${series.symbol} from ${this.#startOf(stretch)}`, lead, options, random);
      });
    if (pool.length > 1) return ask('name', QUESTIONS, ({ series }) => [series, ...pool].map(titleOf));

    // With no other asset to mistake it for, what can be scored is the period.
    const starts = (stretch: Stretch): string[] => [stretch, ...stretches].map((one) => this.#startOf(one));
    const decoys = DECOYS[VENUES[setup.venue].unit].filter((symbol) => symbol !== stemOf(pool[0].symbol));
    const names = [pool[0], ...decoys.map((symbol) => ({ symbol }))].map(titleOf);
    return [
      ...ask('date', stretches.length > 1 ? QUESTIONS : 0, starts),
      ...ask('name', UNSCORED, () => names).map((one) => ({ ...one, chance: null })),
    ];
  }

  #bars(series: Series): number {
    const [from, to] = spanOf(series, this.setup);
    return to - from;
  }

  #startOf({ series, from }: Stretch): string {
    return stampOf(series.time[from], this.setup, this.dataset);
  }

  /** Those that trade for most of the window. */
  #comparable(all: Series[]): Series[] {
    const most = Math.max(1, ...all.map((series) => this.#bars(series)));
    return all.filter((series) => this.#bars(series) >= 0.8 * most);
  }

  /** Shuffled, and as many of each asset. None overlap, or one lucky association would count several times. */
  #stretches(pool: Series[]): Stretch[] {
    const bars = Math.min(...pool.map((series) => this.#bars(series)));
    const fitting = Math.floor(bars / Math.ceil(QUESTIONS / pool.length));
    const length = Math.min(bars, MOST_BARS, Math.max(LEAST_BARS, fitting));
    const all = pool.flatMap((series) => {
      const [first] = spanOf(series, this.setup);
      return Array.from({ length: Math.floor(bars / length) }, (_, part) => {
        const from = first + part * length;
        return { series, from, to: from + length };
      });
    });
    return shuffled(all, keyedRandom(this.setup.seed, 'probe', 'stretches', 0)).slice(0, MOST_STRETCHES);
  }

  /** With no dates, whose order or weekday would tell one stretch from another, and from a level of 100. */
  #masked(mask: Mask, { series, from, to }: Stretch): string {
    const scale = series.close[from] / 100;
    const rows = Array.from(series.close.subarray(from, to), (close, bar) =>
      [shownPrice(close, scale), shownVolume(series.volume[from + bar], scale)].join(','),
    );
    const prose = new Prose(mask, Names.of(this.dataset, mask.market.symbols));
    const [since, until] = [series.time[from], series.time[to - 1]];
    const items = this.dataset.news.filter(
      ({ time, symbols }) =>
        this.setup.news && time >= since && time <= until && symbols.includes(series.symbol),
    );
    const news = shuffled(items, keyedRandom(this.setup.seed, 'probe', 'news', since))
      .slice(0, NEWS_ITEMS)
      .map((item) => prose.document(item))
      .map(({ headline, summary = '' }) =>
        `- ${headline} ${summary}`
          .replace(/\d{4}-\d\d-\d\d/g, '[date]')
          .slice(0, 500)
          .trim(),
      );
    return [
      `These are rescaled bars of ${mask.alias(series.symbol)}, oldest first (close,volume):\n${rows.join('\n')}`,
      ...(news.length > 0 ? [`News of that time:\n${news.join('\n')}`] : []),
    ].join('\n\n');
  }
}
