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
  /** `signs`: p is the least that flipping the signs of the differences allows, since t gave less. */
  by: 't' | 'signs';
  /** 95%, by t. Null where the differences do not vary, or where it would leave out zero though p does not. */
  interval: [low: number, high: number] | null;
}

/** How many are not zero. */
export const untied = (differences: readonly number[]): number =>
  differences.filter((one) => one !== 0).length;

/** Whether the mean of two or more differences is zero, by Student's t, but never surer than their signs allow. */
export function pairedTest(differences: readonly number[]): PairedTest {
  const count = differences.length;
  const centre = mean(differences);
  const error = deviation(differences, 'sample') / Math.sqrt(count);
  // Of all the ways to flip the signs, two are at least as extreme as this one. A zero has no sign to flip.
  const floor = Math.min(1, 2 ** (1 - untied(differences)));
  if (error <= 1e-9 * Math.abs(centre)) return { p: floor, by: 'signs', interval: null };
  const p = Math.min(1, 2 * jStat.studentt.cdf(-Math.abs(centre) / error, count - 1));
  const reach = jStat.studentt.inv(1 - LEVEL / 2, count - 1) * error;
  return {
    p: Math.max(p, floor),
    by: p < floor ? 'signs' : 't',
    interval: p < LEVEL && floor >= LEVEL ? null : [centre - reach, centre + reach],
  };
}

/** How many differences of this deviation find a true mean of `effect` at POWER, by Guenther's formula. */
export function windowsToFind(effect: number, spread: number): number {
  return Math.ceil((((Z_LEVEL + Z_POWER) * spread) / effect) ** 2 + Z_LEVEL ** 2 / 2);
}
