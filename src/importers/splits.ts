import type { Series } from '../market/dataset';

/** The largest move, as a logarithm, that is put down to the market on the day of a split. */
const MARKET_MOVE = 0.3;
const EVERYDAY_MOVE = 0.1;

/** How many times over the price fell between the last close and this bar's first quote. */
export function fallAt({ open, close }: Series, bar: number): number {
  return close[bar - 1] / (open[bar] || close[bar]);
}

const missOf = (fall: number, split: number): number => Math.abs(Math.log(fall / split));

/** Whether `split` explains the fall better than no split does. */
export function favoursSplit(fall: number, split: number): boolean {
  return missOf(fall, split) < missOf(fall, 1);
}

/** Whether it also leaves no more than the market might have moved. */
export function showsSplit(fall: number, split: number): boolean {
  return (
    favoursSplit(fall, split) && missOf(fall, split) < Math.max(MARKET_MOVE, Math.abs(Math.log(split)) / 3)
  );
}

/** Whether an everyday move the other way would be enough to hide the split. */
export function couldHideSplit(fall: number, split: number, isLongBar: boolean): boolean {
  return missOf(fall, split) < (isLongBar ? 2 : 1) * EVERYDAY_MOVE;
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
