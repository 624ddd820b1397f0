import type { CorporateAction, Series } from '../market/dataset';
import { countBefore, DAY_MS } from '../market/time';
import { midnightOf } from './bar-times';
import type { Schedule } from './calendar';
import type { Draft } from './merge';
import type { Choices } from './options';
import { nextOpenDay, periodEnd } from './periods';
import type { ListedAction } from './read-actions';
import type { Report } from './report';
import { couldHideSplit, fallAt, favoursSplit, showsSplit, splitText } from './splits';

/** Where an action falls: before a bar's open, or within a bar of several days. */
interface Spot {
  bar: number;
  inside: boolean;
}

/** Prices as quoted have four decimals at most, give or take single precision. */
function looksRestated({ close }: Series): boolean {
  const odd = close.filter(
    (price) => Math.abs(price - Number(price.toFixed(price < 1 ? 4 : 3))) > 1e-6 + price * 1e-7,
  );
  return odd.length > close.length / 2;
}

/**
 * Actions take effect before an open, so one within a bar needs that open in the terms of the close. Whichever
 * of the high and low is likely to date from before goes with it, which never widens the true range.
 */
function restate({ open, high, low, close }: Series, bar: number, split: number, dividend: number): void {
  if (Number.isNaN(open[bar])) return;
  const after = (price: number): number => Number((price / split - dividend).toPrecision(12));
  open[bar] = after(open[bar]);
  high[bar] = Math.max(split < 1 ? high[bar] : after(high[bar]), open[bar], close[bar]);
  low[bar] = Math.min(split < 1 ? after(low[bar]) : low[bar], open[bar], close[bar]);
}

/** Puts one symbol's listed splits and dividends on its bars, checking each against the prices. */
export class ListedActions {
  readonly #placed = new Map<number, CorporateAction>();
  readonly #seen = new Map<string, ListedAction>();
  readonly #splits: { bar: number; date: number; split: number }[] = [];
  readonly #series: Series;
  readonly #isLong: boolean;
  #isRestated = false;

  constructor(
    private readonly draft: Draft,
    private readonly schedule: Schedule,
    private readonly choices: Choices,
    private readonly report: Report,
  ) {
    this.#series = draft.series;
    this.#isLong = schedule.calendar.barMs > DAY_MS;
  }

  /** By bar. */
  place(listed: ListedAction[]): Map<number, CorporateAction> {
    this.#isRestated = this.draft.mayBeRestated && listed.length > 0 && looksRestated(this.#series);
    const spotted = listed.flatMap((action) => {
      const spot = this.#spotOf(action);
      return spot ? [{ action, spot }] : [];
    });
    // Splits go first, since a dividend is paid on the shares held after one.
    for (const kind of ['split', 'dividend'] as const) {
      const all = spotted.filter(({ action }) =>
        kind === 'split' ? action.split !== 1 : action.dividend > 0,
      );
      const dated = new Set(all.filter(({ action }) => action.from !== 'bar').map(({ spot }) => spot.bar));
      for (const { action, spot } of all) {
        // A long bar's own column repeats what a list gives with the true date.
        if ((this.#isLong && action.from === 'bar' && dated.has(spot.bar)) || !this.#isNew(action, kind))
          continue;
        if (kind === 'split') this.#addSplit(action, spot);
        else this.#addDividend(action, spot);
      }
    }
    return this.#placed;
  }

  /** Undefined if the action lies outside the data. */
  #spotOf({ stamp, from, place }: ListedAction): Spot | undefined {
    const { time, open } = this.#series;
    const { barMs } = this.schedule.calendar;
    const { venue } = this.choices;
    const start = midnightOf(stamp.wall) + this.schedule.dayStart;
    let bar = countBefore(time, start);
    let inside = false;
    if (this.#isLong && !this.draft.keepsEndStamps) {
      const date = from === 'bar' ? start : nextOpenDay(start, venue);
      bar = countBefore(time, date + 1) - 1;
      if (bar < 0 || date >= periodEnd(time[bar], barMs)) bar++;
      // A bar's own column does not say on which of its days the action fell.
      else inside = from === 'bar' || date > nextOpenDay(time[bar], venue);
    }
    if (bar === time.length || (bar === 0 && (!inside || Number.isNaN(open[0])))) {
      this.report.warn(
        'Left out splits and dividends that fall on or before the first bar, or after the last',
        place,
      );
      return undefined;
    }
    if (from !== 'bar' && !this.#isLong && time[bar] >= start + DAY_MS)
      this.report.warn('Moved splits and dividends on days with no bar to the next bar', place);
    return { bar, inside };
  }

  /** The same action may be in a column and in a list; two that differ cannot both be right. */
  #isNew(action: ListedAction, kind: 'split' | 'dividend'): boolean {
    const key = `${kind} ${midnightOf(action.stamp.wall)}`;
    const earlier = this.#seen.get(key);
    if (!earlier) this.#seen.set(key, action);
    else if (Math.abs(earlier[kind] / action[kind] - 1) > 1e-3)
      this.report.fault(
        action.place,
        `the ${kind} of ${action[kind]} conflicts with ${earlier[kind]} on the same day in ${earlier.place}.`,
        'Keep one row, with the total.',
      );
    return !earlier;
  }

  /** How many times over the price fell there, beyond what the splits so far explain. NaN past the data. */
  #fallAt({ bar, inside }: Spot): number {
    const { open, close } = this.#series;
    if (inside && open[bar]) return open[bar] / close[bar];
    return fallAt(this.#series, bar) / (this.#placed.get(bar)?.split ?? 1);
  }

  /** A split dated within a bar may show at an edge: after a holiday, or where the exporter restated the bar. */
  #locate(spot: Spot, split: number): Spot {
    if (!spot.inside) return spot;
    const fits = (one: Spot): number => Math.abs(Math.log(this.#fallAt(one) / split));
    const edges = [spot.bar, spot.bar + 1].map((bar) => ({ bar, inside: false }));
    return (
      [spot, ...edges]
        .filter((one) => favoursSplit(this.#fallAt(one), split))
        .sort((a, b) => fits(a) - fits(b))[0] ?? spot
    );
  }

  /** The ratio to apply, or 1. */
  #checked({ split, place }: ListedAction, spot: Spot): number {
    const where = `${place}: ${this.#series.symbol} ${splitText(split)}`;
    const remark = (text: string, ratio: number): number => {
      this.report.warn(text, where);
      return ratio;
    };
    if (this.choices.splits === 'apply') return split;
    if (this.choices.splits === 'ignore')
      return remark('Did not apply splits, since the option splits is "ignore"', 1);
    const fall = this.#fallAt(this.#locate(spot, split));
    if (showsSplit(fall, split)) return split;
    if (
      Math.max(split, 1 / split) >= 1.5 &&
      showsSplit(this.#fallAt(this.#locate(spot, 1 / split)), 1 / split)
    )
      return remark(
        'Turned round split ratios that the prices show the other way; to keep them as written, set the option splits to "apply"',
        1 / split,
      );
    // Prices restated for dividends are restated for splits too.
    if (favoursSplit(fall, split) || (!this.#isRestated && couldHideSplit(fall, split, this.#isLong)))
      return remark(
        'Applied splits that the prices neither clearly show nor rule out; if they are already adjusted, set the option splits to "ignore"',
        split,
      );
    return remark(
      'Did not apply splits that the prices do not show: they seem already adjusted, and it would make a false profit or loss; if they are not, set the option splits to "apply"',
      1,
    );
  }

  #addSplit(action: ListedAction, dated: Spot): void {
    const split = this.#checked(action, dated);
    if (split === 1) return;
    const spot = this.#locate(dated, split);
    this.#splits.push({ bar: spot.bar, date: midnightOf(action.stamp.wall), split });
    this.#add(spot, split, 0, action.place);
  }

  #addDividend({ dividend, stamp, place }: ListedAction, spot: Spot): void {
    const { symbol, open, close } = this.#series;
    const { bar } = spot;
    const sum = this.#placed.get(bar);
    // One that comes before a split of the same bar was paid on fewer shares.
    const amount = this.#splits
      .filter((one) => one.bar === bar && one.date > midnightOf(stamp.wall))
      .reduce((cash, { split }) => cash / split, dividend);
    const before = bar > 0 ? close[bar - 1] / (sum?.split ?? 1) - (sum?.dividend ?? 0) : open[0];
    const price = spot.inside && open[bar] < before ? open[bar] : before;
    if (this.#isRestated)
      this.report.warn(
        'Did not pay dividends that yfinance has already taken out of the prices; export with auto_adjust=False to have them paid',
        place,
      );
    else if (amount < price) this.#add(spot, 1, amount, place);
    else
      this.report.fault(
        place,
        `the dividend of ${dividend} is not below ${symbol}'s price of ${price}.`,
        'Give cash for each share, in the currency of the prices.',
      );
  }

  #add({ bar, inside }: Spot, split: number, dividend: number, place: string): void {
    if (inside && !Number.isNaN(this.#series.open[bar])) {
      restate(this.#series, bar, split, dividend);
      this.report.warn(
        'Moved splits and dividends within a long bar to its open, and restated its open and range to match',
        place,
      );
    }
    // No one holds shares before the first open.
    if (bar === 0) return;
    const sum = this.#placed.get(bar) ?? { time: this.#series.time[bar], split: 1, dividend: 0 };
    this.#placed.set(bar, { ...sum, split: sum.split * split, dividend: sum.dividend + dividend });
  }
}
