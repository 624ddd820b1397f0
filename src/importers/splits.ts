import type { Series } from '../market/dataset';

/** The largest move, as a logarithm, that is put down to the market on the day of a split. */
const MARKET_MOVE = 0.3;

/** How many times over the price fell between the last close and this bar's first quote. */
export function fallAt({ open, close }: Series, bar: number): number {
  return close[bar - 1] / (open[bar] || close[bar]);
}

/** Whether the prices look more as if `split` happened at this bar than as if it did not. */
export function showsSplit(series: Series, bar: number, split: number): boolean {
  const fall = fallAt(series, bar);
  const miss = Math.abs(Math.log(fall / split));
  return miss < Math.abs(Math.log(fall)) && miss < Math.max(MARKET_MOVE, Math.abs(Math.log(split)) / 3);
}

/** The ratio that companies use, such as 3:2, 4:1 or 1:10, within `tolerance` of `factor`. */
export function usualSplit(factor: number, tolerance: number): number | undefined {
  const size = Math.max(factor, 1 / factor);
  const ratio = [Math.round(size), 1.25, 4 / 3, 1.5, 2.5].find(
    (one) => one > 1 && Math.abs(size / one - 1) < tolerance,
  );
  return ratio && (factor > 1 ? ratio : 1 / ratio);
}

export function splitText(split: number): string {
  const short = (value: number): number => Number(value.toPrecision(4));
  return split >= 1 ? `${short(split)}:1` : `1:${short(1 / split)}`;
}
