import { adjustmentsOf } from './adjustments';
import { type Bar, barAt, type CorporateAction, type Series } from './dataset';
import { RunningTotal } from './running-total';
import { countBefore } from './time';

/** Where the clock stands in one series. Only the feed moves it. */
export interface Cursor {
  /** Bars that closed before the clock. */
  closed: number;
  /** Whether the next bar opens at the clock. */
  trading: boolean;
}

export interface PastBar extends Bar {
  action?: CorporateAction;
}

export interface Activity {
  /** Earlier bars that the means were taken over. */
  bars: number;
  /** Mean shares a bar, in today's shares. */
  volume: number;
  /** Root mean square of the returns from bar to bar; NaN under two bars. */
  volatility: number;
}

/** One symbol as it can be known at the clock: its closed bars and its opening quote. */
export class Ticker {
  readonly symbol: string;
  readonly name: string | undefined;
  readonly tags: readonly string[];
  readonly sharesOutstanding: number | undefined;
  #series: Series;
  readonly #cursor: Cursor;
  readonly #actions: ReadonlyMap<number, CorporateAction> | undefined;
  readonly #quotes: Float64Array;
  // Without actions they are all 1.
  readonly #shares: Float64Array | undefined;
  readonly #growth: Float64Array | undefined;
  #grown: Float64Array;
  #totals: RunningTotal | undefined;

  constructor(
    readonly index: number,
    series: Series,
    cursor: Cursor,
    quotes: Float64Array,
  ) {
    this.symbol = series.symbol;
    this.name = series.name;
    this.tags = series.tags ?? [];
    this.sharesOutstanding = series.sharesOutstanding;
    this.#series = series;
    this.#cursor = cursor;
    this.#quotes = quotes;
    this.#grown = series.close;
    if (series.actions.length === 0) return;
    const { actions, shares, growth, grown } = adjustmentsOf(series);
    this.#actions = actions;
    this.#shares = shares;
    this.#growth = growth;
    this.#grown = grown;
  }

  /** A forward test's series grows at its end, and has no splits or dividends. */
  follow(series: Series): void {
    this.#series = series;
    this.#grown = series.close;
    this.#totals = undefined;
  }

  get trading(): boolean {
    return this.#cursor.trading;
  }

  get closedBars(): number {
    return this.#cursor.closed;
  }

  /** The opening quote, or the last close when the symbol is not trading; NaN before it lists. */
  get price(): number {
    return this.#quotes[this.index];
  }

  /** The start of the last closed bar; NaN before it lists. */
  get lastBarTime(): number {
    return this.#series.time[this.#cursor.closed - 1] ?? Number.NaN;
  }

  /** The last close before `time`, net of later splits and dividends; NaN if there is none. */
  closeBefore(time: number): number {
    return this.meanClose(1, Math.max(0, this.#cursor.closed - countBefore(this.#series.time, time)));
  }

  /** The split or dividend that took effect at this open. */
  get action(): CorporateAction | undefined {
    return this.#growth && this.trading ? this.#actions?.get(this.#cursor.closed) : undefined;
  }

  /** The mean of `count` closes that end `skip` bars back, net of later splits and dividends; NaN if too few. */
  meanClose(count: number, skip = 0): number {
    const end = this.#cursor.closed - skip;
    if (end < count) return Number.NaN;
    const grown = this.#grown;
    let sum = 0;
    for (let i = end - count; i < end; i++) sum += grown[i];
    return this.#growth ? sum / count / this.#growth[this.#latest()] : sum / count;
  }

  /** For comparing one mean with another, in the same time whatever the `count`. Its scale is arbitrary. */
  trend(count: number, skip = 0): number {
    const end = this.#cursor.closed - skip;
    if (end < count) return Number.NaN;
    return (this.#totals ?? this.addUpCloses()).between(end - count, end) / count;
  }

  /** For `trend`. Done ahead, it keeps a detour out of the compiled steps. */
  addUpCloses(): RunningTotal {
    this.#totals = new RunningTotal(this.#grown);
    return this.#totals;
  }

  /** The standard deviation of the last `count` closes, taken as a whole population; NaN if too few. */
  closeDeviation(count: number): number {
    const mean = this.meanClose(count);
    let squares = 0;
    for (let skip = 0; skip < count; skip++) {
      const gap = this.meanClose(1, skip) - mean;
      squares += gap * gap;
    }
    return Math.sqrt(squares / count);
  }

  /** Up to `count` closed bars, oldest first, restated in today's shares. */
  history(count: number): PastBar[] {
    return this.#restated(Math.max(0, this.#cursor.closed - count), this.#cursor.closed);
  }

  /** The same, of the closed bars that start from `from` and before `to`. */
  barsBetween(from: number, to = Infinity): PastBar[] {
    const { time } = this.#series;
    return this.#restated(countBefore(time, from), Math.min(countBefore(time, to), this.#cursor.closed));
  }

  /** The dividends that have gone ex since `from`, oldest first, on one of today's shares. */
  dividendsSince(from: number): { time: number; amount: number }[] {
    const now = this.#series.time[this.#latest()];
    const past = this.#series.actions.filter(({ time }) => time >= from && time <= now);
    return past.flatMap(({ time, dividend }, place) => {
      const splits = past.slice(place + 1).reduce((ratio, { split }) => ratio * split, 1);
      return dividend > 0 ? { time, amount: dividend / splits } : [];
    });
  }

  #restated(first: number, end: number): PastBar[] {
    const bars: PastBar[] = [];
    for (let i = first; i < end; i++) {
      const { time, open, high, low, close, volume } = barAt(this.#series, i);
      const split = this.#shares ? this.#shares[this.#latest()] / this.#shares[i] : 1;
      bars.push({
        time,
        open: open / split,
        high: high / split,
        low: low / split,
        close: close / split,
        volume: volume * split,
        action: this.#actions?.get(i),
      });
    }
    return bars;
  }

  /** Volume and volatility over up to `count` closed bars. */
  activity(count: number): Activity {
    const { volume } = this.#series;
    const shares = this.#shares;
    const grown = this.#grown;
    const end = this.#cursor.closed;
    const start = Math.max(0, end - count);
    let traded = 0;
    let squares = 0;
    for (let i = start; i < end; i++) {
      traded += shares ? (volume[i] * shares[this.#latest()]) / shares[i] : volume[i];
      if (i === start) continue;
      const change = grown[i] / grown[i - 1] - 1;
      squares += change * change;
    }
    const bars = end - start;
    return {
      bars,
      volume: bars > 0 ? traded / bars : 0,
      volatility: bars > 1 ? Math.sqrt(squares / (bars - 1)) : Number.NaN,
    };
  }

  #latest(): number {
    return this.#cursor.trading ? this.#cursor.closed : this.#cursor.closed - 1;
  }
}
