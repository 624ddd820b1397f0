import { mean } from '../evaluation/convention';
import { groupsOf } from './groups';
import type { MetricId } from './metrics';
import type { Scorecard } from './scorecard';
import { windowKeyOf } from './windows';

export const seedOf = ({ run }: Scorecard): number => run.setup.seed;
export const windowOf = ({ run }: Scorecard): string => windowKeyOf(run);

export function definedIn(cards: readonly Scorecard[], metric: MetricId): Scorecard[] {
  return cards.filter(({ scores }) => scores[metric] !== null);
}

/** Of one window's runs: repeats first and then seeds, so that a seed with more repeats weighs no more. */
export function windowMean(cards: readonly Scorecard[], read: (card: Scorecard) => number): number {
  return mean(groupsOf(cards, seedOf).map((repeats) => mean(repeats.map(read))));
}

/** Each window weighs the same. Null if the metric is defined for no run. */
export function meanOf(cards: readonly Scorecard[], metric: MetricId): number | null {
  const windows = groupsOf(definedIn(cards, metric), windowOf);
  if (windows.length === 0) return null;
  return mean(windows.map((some) => windowMean(some, ({ scores }) => scores[metric] as number)));
}
