import { type Bar, barAt, type Calendar, type Dataset, findSeries, type Series } from './dataset';
import { barAfter, type LiveRecord, type Round } from './round';
import { type Cursor, Ticker } from './ticker';
import { countBefore, DAY_MS } from './time';

/** A price for each ticker, by its index. */
export type Prices = ArrayLike<number>;

/** The market cut at the clock. Agents, templates and the cost model get this, never the dataset. */
export interface MarketView {
  readonly step: number;
  readonly time: number;
  readonly calendar: Calendar;
  readonly tickers: readonly Ticker[];
  /** Each ticker's `price`. */
  readonly quotes: Prices;
  /** The symbols with a split, a dividend or a delisting at this open. */
  readonly eventful: readonly Ticker[];
  /** In a forward test's record, if this bar had one. */
  readonly round?: Round;
}

/** The bar at the clock, once every order of the step is in. */
export interface RestOfBar {
  bar(ticker: Ticker): Bar;
  /** The same for an order of this very step, which a live market may have moved before. */
  sinceOrders(ticker: Ticker, look?: string): Bar;
  /** During `settle`, a stock that had no price at a live round's snapshot trades too, if it has a bar. */
  withLateOpeners(settle: () => void): void;
  /** The bar's close, or the last one if the symbol has no bar at this step. */
  readonly closes: Prices;
}

export type Prints = Pick<RestOfBar, 'bar' | 'closes'>;

const NOTHING: Ticker[] = [];

/** Silence is all that can be known at the time: that the data holds no later bar would be hindsight. */
function isDelisted({ time, calendar }: MarketView, ticker: Ticker): boolean {
  return time - ticker.lastBarTime > Math.max(30 * DAY_MS, 5 * calendar.barMs);
}

/** Moves the clock through a dataset. */
export class MarketFeed implements RestOfBar {
  readonly closes: Float64Array;
  readonly #quotes: Float64Array;
  readonly #view: { -readonly [Field in keyof MarketView]: MarketView[Field] };
  #series: Series[];
  #live: LiveRecord | undefined;
  readonly #cursors: Cursor[];

  /** `from` spares the clock its walk through the bars before that time. */
  constructor(dataset: Dataset, symbols: string[], from = -Infinity) {
    this.#series = symbols.map((symbol) => findSeries(dataset, symbol));
    this.#live = dataset.live;
    this.#cursors = this.#series.map(({ time }) => ({ closed: countBefore(time, from), trading: false }));
    const quotes = new Float64Array(symbols.length).fill(Number.NaN);
    this.#quotes = quotes;
    this.closes = quotes.slice();
    const tickers = this.#series.map(
      (series, index) => new Ticker(index, series, this.#cursors[index], quotes),
    );
    this.#view = {
      step: -1,
      time: Number.NaN,
      calendar: dataset.calendar,
      tickers,
      quotes,
      eventful: NOTHING,
      round: undefined,
    };
  }

  get view(): MarketView {
    return this.#view;
  }

  /** Takes in a forward test's record that has grown. */
  follow(dataset: Dataset): void {
    const view = this.#view;
    this.#live = dataset.live;
    this.#series = view.tickers.map(({ symbol }) => findSeries(dataset, symbol));
    for (const ticker of view.tickers) {
      ticker.follow(this.#series[ticker.index]);
      this.#price(ticker.index);
    }
    view.round = this.#live?.rounds.get(view.time);
  }

  /** The clock only moves forward. */
  advance(step: number, time: number): void {
    const view = this.#view;
    view.step = step;
    view.time = time;
    view.eventful = NOTHING;
    if (this.#live !== undefined) view.round = this.#live.rounds.get(time);
    const { round, tickers } = view;
    const quoted = round === undefined || round.missed ? undefined : round.quoted;
    for (let i = 0; i < tickers.length; i++) {
      const series = this.#series[i];
      const times = series.time;
      const cursor = this.#cursors[i];
      let { closed } = cursor;
      while (closed < times.length && times[closed] < time) closed++;
      const hasBar = closed < times.length && times[closed] === time;
      // A stock that opens later in the bar had no price at the snapshot.
      const trading = hasBar && (quoted === undefined || quoted.includes(series.symbol));
      cursor.closed = closed;
      cursor.trading = trading;
      if (trading) {
        this.#quotes[i] = series.open[closed];
        this.closes[i] = series.close[closed];
      } else this.#price(i);
      const ticker = tickers[i];
      if (trading ? ticker.action !== undefined : isDelisted(view, ticker))
        view.eventful = [...view.eventful, ticker];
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

  sinceOrders(ticker: Ticker, look?: string): Bar {
    const { round } = this.#view;
    if (!round || round.missed !== undefined) return this.bar(ticker);
    return barAfter(
      this.bar(ticker),
      (look === undefined ? round : round.looks[look])?.passed?.[ticker.symbol],
    );
  }

  withLateOpeners(settle: () => void): void {
    const late = this.#view.tickers.filter(({ trading, index }) => !trading && this.#hasBar(index));
    const letTrade = (trading: boolean): void => {
      for (const { index } of late) {
        this.#cursors[index].trading = trading;
        this.#price(index);
      }
    };
    letTrade(true);
    settle();
    letTrade(false);
  }

  #price(index: number): void {
    const { open, close } = this.#series[index];
    const { closed, trading } = this.#cursors[index];
    const last = closed > 0 ? close[closed - 1] : Number.NaN;
    this.#quotes[index] = trading ? open[closed] : last;
    this.closes[index] = trading || this.#hasBar(index) ? close[closed] : last;
  }

  #hasBar(index: number): boolean {
    const { time } = this.#series[index];
    const { closed } = this.#cursors[index];
    return closed < time.length && time[closed] === this.#view.time;
  }
}
