import jStat from 'jstat';
import { deviation, mean } from '../evaluation/convention';

export const LEVEL = 0.05;
export const POWER = 0.8;
/** The normal quantiles of 1 − LEVEL / 2 and of POWER. */
const Z_LEVEL = 1.959964;
const Z_POWER = 0.841621;

export interface PairedTest {
  /** Two-sided. */
  p: number;
  /** 95%. Null where the differences do not vary, which leaves nothing to build one from. */
  interval: [low: number, high: number] | null;
}

/** Whether the mean of two or more differences is zero, by Student's t. */
export function pairedTest(differences: readonly number[]): PairedTest {
  const count = differences.length;
  const centre = mean(differences);
  const error = deviation(differences, 'sample') / Math.sqrt(count);
  // t would be infinite. Of all the ways to flip the signs, two are as extreme as this one.
  if (error <= 1e-9 * Math.abs(centre)) return { p: centre === 0 ? 1 : 2 ** (1 - count), interval: null };
  const reach = jStat.studentt.inv(1 - LEVEL / 2, count - 1) * error;
  return {
    p: Math.min(1, 2 * jStat.studentt.cdf(-Math.abs(centre) / error, count - 1)),
    interval: [centre - reach, centre + reach],
  };
}

/** How many differences of this deviation find a true mean of `effect` at POWER, by Guenther's formula. */
export function windowsToFind(effect: number, spread: number): number {
  return Math.ceil((((Z_LEVEL + Z_POWER) * spread) / effect) ** 2 + Z_LEVEL ** 2 / 2);
}
