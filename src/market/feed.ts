import { type Bar, barAt, type Calendar, type Dataset, findSeries, type Series } from './dataset';
import { type Cursor, Ticker } from './ticker';
import { countBefore } from './time';

/** The market cut at the clock. Agents, templates and the cost model get this, never the dataset. */
export interface MarketView {
  readonly step: number;
  readonly time: number;
  readonly calendar: Calendar;
  readonly tickers: readonly Ticker[];
}

/** The bar at the clock, once every order of the step is in. */
export interface RestOfBar {
  bar(ticker: Ticker): Bar;
  /** The bar's close, or the last one if the symbol has no bar at this step. */
  close(ticker: Ticker): number;
}

/** Moves the clock through a dataset. */
export class MarketFeed implements RestOfBar {
  readonly #view: { step: number; time: number; calendar: Calendar; tickers: Ticker[] };
  readonly #series: Series[];
  readonly #cursors: Cursor[];

  constructor(dataset: Dataset, symbols: string[]) {
    this.#series = symbols.map((symbol) => findSeries(dataset, symbol));
    this.#cursors = symbols.map(() => ({ closed: 0, trading: false }));
    const tickers = this.#series.map((series, index) => new Ticker(index, series, this.#cursors[index]));
    this.#view = { step: -1, time: Number.NaN, calendar: dataset.calendar, tickers };
  }

  get view(): MarketView {
    return this.#view;
  }

  /** The clock only moves forward. */
  advance(step: number, time: number): void {
    this.#view.step = step;
    this.#view.time = time;
    for (let i = 0; i < this.#series.length; i++) {
      const times = this.#series[i].time;
      const cursor = this.#cursors[i];
      if (cursor.closed === 0) cursor.closed = countBefore(times, time);
      while (cursor.closed < times.length && times[cursor.closed] < time) cursor.closed++;
      cursor.trading = times[cursor.closed] === time;
    }
  }

  /** The return from this open to the symbol's next, if that comes before `limit`. Only a warm-up may know it. */
  nextMove(ticker: Ticker, limit: number): number | undefined {
    const { time, open, actions } = this.#series[ticker.index];
    const next = ticker.closedBars + 1;
    if (!ticker.trading || !(time[next] < limit)) return undefined;
    const { split = 1, dividend = 0 } = actions.find((one) => countBefore(time, one.time) === next) ?? {};
    return ((open[next] + dividend) * split) / ticker.price - 1;
  }

  bar(ticker: Ticker): Bar {
    return barAt(this.#series[ticker.index], ticker.closedBars);
  }

  close(ticker: Ticker): number {
    return ticker.trading ? this.#series[ticker.index].close[ticker.closedBars] : ticker.price;
  }
}
