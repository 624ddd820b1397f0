import { windowMean, windowOf } from '../compare/averages';
import { groupsOf } from '../compare/groups';
import type { Scorecard } from '../compare/scorecard';
import { mean } from '../evaluation/convention';
import { DAY_MS } from '../market/time';

/** Repeats, then seeds, then windows, over the runs that have the figure. */
export function meanAcross(
  cards: readonly Scorecard[],
  read: (card: Scorecard) => number | null | undefined,
): number | null {
  const having = cards.filter((card) => typeof read(card) === 'number');
  if (having.length === 0) return null;
  return mean(groupsOf(having, windowOf).map((some) => windowMean(some, (card) => read(card) as number)));
}

/** The places of the last bar before each 00:00 UTC, and of the last of all. */
export function dayEnds(times: readonly number[]): number[] {
  const dayOf = (place: number): number => Math.floor(times[place] / DAY_MS);
  return times.flatMap((_, place) => (dayOf(place) === dayOf(place + 1) ? [] : place));
}
