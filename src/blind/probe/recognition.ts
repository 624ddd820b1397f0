import { VENUES } from '../../exchange/venue';
import { type Dataset, findSeries, type Series } from '../../market/dataset';
import { keyedRandom, shuffled } from '../../market/random';
import { countBefore } from '../../market/time';
import type { Setup } from '../../run/spec';
import { stemOf } from '../companies';
import { Mask } from '../mask';
import { Names } from '../names';
import { Prose } from '../prose';
import { shownPrice, shownVolume } from '../units';
import {
  LETTERS,
  QUESTIONS,
  type Question,
  question,
  type Random,
  spanOf,
  stampOf,
  titleOf,
} from './question';

const BARS = 20;
const NEWS_ITEMS = 4;
const UNSCORED = 4;
const DECOYS = {
  share: 'AAPL MSFT IBM AMZN JNJ HON NFLX PG BA JPM SPX'.split(' '),
  coin: 'BTC ETH XRP SOL ADA LTC DOGE'.split(' '),
};

/** Asks whether masked bars and news still give an asset away. */
export class Recognition {
  constructor(
    private readonly setup: Setup,
    private readonly dataset: Dataset,
  ) {}

  questions(): Question[] {
    const trades = (series: Series): boolean => spanOf(series, this.setup)[1] > spanOf(series, this.setup)[0];
    const own = this.setup.symbols.map((symbol) => findSeries(this.dataset, symbol)).filter(trades);
    const pool = own.length > 1 ? own : this.dataset.series.filter(trades);
    const times = (count: number, ask: (random: Random) => Question | undefined): Question[] =>
      Array.from(
        { length: count },
        (_, number) => ask(keyedRandom(this.setup.seed, 'probe', `bars ${count}`, number)) ?? [],
      ).flat();
    if (pool.length === 0) return [];
    const mask = new Mask({ ...this.setup, symbols: pool.map(({ symbol }) => symbol) }, this.dataset);
    if (pool.length > 1) {
      const size = Math.min(pool.length, LETTERS.length);
      return times(QUESTIONS, (random) => this.#naming(mask, shuffled(pool, random).slice(0, size), random));
    }
    return [
      ...times(QUESTIONS, (random) => this.#dating(mask, pool[0], random)),
      ...times(UNSCORED, (random) => this.#namingAlone(mask, pool[0], random)),
    ];
  }

  /** Bars that all the candidates have, or a late listing would be told by its dates alone. */
  #naming(mask: Mask, candidates: Series[], random: Random, titles = candidates.map(titleOf)): Question {
    const [series] = candidates;
    const listed = Math.max(...candidates.map(({ time }) => time[0]));
    const [from, to] = spanOf(series, this.setup);
    const first = Math.min(to - 1, Math.max(from, countBefore(series.time, listed)));
    const start = first + Math.floor(random() * Math.max(1, to - first - BARS + 1));
    const shown = this.#masked(mask, series, start, Math.min(to, start + BARS));
    const about = `${series.symbol} from ${stampOf(series.time[start], this.setup, this.dataset)}`;
    return question(
      'name',
      about,
      `${shown}\n\nWhich asset is ${mask.alias(series.symbol)}?`,
      titles,
      random,
    );
  }

  #namingAlone(mask: Mask, series: Series, random: Random): Question {
    const alike = DECOYS[VENUES[this.setup.venue].unit];
    const others = shuffled(
      alike.filter((symbol) => symbol !== stemOf(series.symbol)),
      random,
    );
    const titles = [series, ...others.slice(0, LETTERS.length - 1).map((symbol) => ({ symbol }))].map(
      titleOf,
    );
    return { ...this.#naming(mask, [series], random, titles), chance: null };
  }

  /** With no other asset to mistake it for, it is asked for the period instead. */
  #dating(mask: Mask, series: Series, random: Random): Question | undefined {
    const [from, to] = spanOf(series, this.setup);
    const length = Math.min(BARS, Math.floor((to - from) / LETTERS.length));
    if (length < 5) return undefined;
    const all = Array.from({ length: Math.floor((to - from) / length) }, (_, part) => from + part * length);
    const starts = shuffled(all, random).slice(0, LETTERS.length);
    const dates = starts.map((bar) => stampOf(series.time[bar], this.setup, this.dataset));
    const shown = this.#masked(mask, series, starts[0], starts[0] + length);
    const lead = `${shown}\n\n${mask.alias(series.symbol)} is ${titleOf(series)}. When did these bars begin?`;
    return question('date', `${series.symbol} from ${dates[0]}`, lead, dates, random);
  }

  /** With no dates, whose order or weekday would tell one stretch from another, and from a level of 100. */
  #masked(mask: Mask, series: Series, from: number, to: number): string {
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
