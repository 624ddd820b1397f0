import { mean } from '../evaluation/convention';

/** From 1, with ties sharing their mean rank. */
function ranksOf(values: number[]): number[] {
  const first = new Map<number, number>();
  const last = new Map<number, number>();
  for (const [place, value] of values.toSorted((a, b) => a - b).entries()) {
    if (!first.has(value)) first.set(value, place);
    last.set(value, place);
  }
  return values.map((value) => ((first.get(value) ?? 0) + (last.get(value) ?? 0)) / 2 + 1);
}

/** How many times the variance of a long sum exceeds that of independent values, if each leans on the last. */
function inflationOf(residuals: number[]): number {
  const squares = residuals.reduce((sum, value) => sum + value * value, 0);
  if (squares < 1e-9) return 1;
  const measured = residuals.reduce((sum, value, i) => sum + value * (residuals[i - 1] ?? 0), 0) / squares;
  // Taking out two means, at the split that fits best, biases the estimate down. A standard error is added too.
  const margin = (2 + 8 * Math.max(0, measured)) / residuals.length + 1 / Math.sqrt(residuals.length);
  const lean = Math.min(0.95, Math.max(0, measured + margin));
  return (1 + lean) / (1 - lean);
}

/**
 * Pettitt's rank test for one change of level, allowing for ties and for streaks. `order` lists the places of
 * `values`, which are in time, along the axis that is tested. `split` is how many of them come before the change.
 */
export function changePoint(values: number[], order: number[]): { split: number; p: number } {
  const { length } = values;
  const ranks = ranksOf(values).map((rank) => rank - (length + 1) / 2);
  let [sum, peak, split] = [0, 0, 0];
  for (const [before, place] of order.entries()) {
    sum += ranks[place];
    if (Math.abs(sum) > Math.abs(peak)) [peak, split] = [sum, before + 1];
  }
  if (split === 0) return { split, p: 1 };
  const early = new Set(order.slice(0, split));
  const residuals = ranks.map(
    (rank, place) => rank - (early.has(place) ? peak / split : -peak / (length - split)),
  );
  const variance = length * mean(ranks.map((rank) => rank * rank)) * inflationOf(residuals);
  return { split, p: Math.min(1, 2 * Math.exp((-2 * peak * peak) / variance)) };
}
