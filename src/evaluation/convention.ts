import type { Money } from '../exchange/money';
import type { Setup } from '../run/spec';
import type { CurveFigures } from './returns';

export interface Curve {
  start: Money;
  /** One entry a step. */
  equity: readonly Money[];
  /** The value of the positions, shorts counting against it. Without it, the account is never short. */
  invested?: readonly Money[];
  /** The equity after each ledger line, where they were kept. */
  marks?: readonly Money[];
}

/** A paper's own way to score a run. What it does not define keeps its textbook value. */
export interface Convention {
  name: string;
  /** How it differs, for the screen. */
  about: string;
  /** Its return is a sum of log returns. */
  logReturn?: boolean;
  /** It needs `marks`. */
  countsLines?: boolean;
  figures(curve: Curve, barsPerYear: number, setup: Setup): Partial<CurveFigures>;
}

export function mean(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** NaN with too few values. */
export function deviation(values: readonly number[], of: 'sample' | 'population'): number {
  const centre = mean(values);
  const squares = values.reduce((sum, value) => sum + (value - centre) ** 2, 0);
  return values.length === 0 ? Number.NaN : Math.sqrt(squares / (values.length - (of === 'sample' ? 1 : 0)));
}

export function changesOf(points: readonly number[]): number[] {
  return points.slice(1).map((point, i) => (points[i] > 0 ? point / points[i] - 1 : 0));
}

/** The peak starts at the first point. */
export function largestFall(points: readonly number[]): number {
  let peak = points[0];
  let fall = 0;
  for (const point of points) {
    if (point > peak) peak = point;
    else fall = Math.max(fall, 1 - point / peak);
  }
  return fall;
}

export function yearly(spread: number, barsPerYear: number): number | null {
  return Number.isFinite(spread) ? spread * Math.sqrt(barsPerYear) : null;
}
