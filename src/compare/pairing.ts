import { definedIn, seedOf, windowMean, windowOf } from './averages';
import type { Entrant } from './entrants';
import { groupBy } from './groups';
import type { MetricId } from './metrics';
import type { Scorecard } from './scorecard';
import { apart, type RunWindow, windowsOf } from './windows';

/** One observation: a window's means, over the seeds that both sides have. */
export interface Pair {
  window: RunWindow;
  a: number;
  b: number;
  /** B less A. */
  difference: number;
  cards: { a: Scorecard[]; b: Scorecard[] };
}

export interface LeftOut {
  window: RunWindow;
  /** `unpaired`: no seed has a whole run on both sides. `undefined`: some have, but not the metric. */
  why: 'unpaired' | 'undefined' | 'overlaps';
}

export type Side = Pick<Entrant, 'runs' | 'cards'>;

function onSharedSeeds(a: Scorecard[], b: Scorecard[]): Pair['cards'] {
  const among = (own: Scorecard[], other: Scorecard[]): Scorecard[] =>
    own.filter((card) => other.some((match) => seedOf(match) === seedOf(card)));
  return { a: among(a, b), b: among(b, a) };
}

export function pairUp(sideA: Side, sideB: Side, metric: MetricId): { pairs: Pair[]; leftOut: LeftOut[] } {
  const [ofA, ofB] = [sideA, sideB].map(({ cards }) => groupBy(cards, windowOf));
  const leftOut: LeftOut[] = [];
  const candidates = windowsOf([...sideA.runs, ...sideB.runs]).flatMap((window): Pair[] => {
    const whole = onSharedSeeds(ofA.get(window.key) ?? [], ofB.get(window.key) ?? []);
    const cards = onSharedSeeds(definedIn(whole.a, metric), definedIn(whole.b, metric));
    if (cards.a.length === 0) {
      leftOut.push({ window, why: whole.a.length === 0 ? 'unpaired' : 'undefined' });
      return [];
    }
    const [a, b] = [cards.a, cards.b].map((own) => windowMean(own, ({ scores }) => scores[metric] as number));
    // The mean of three equal figures can differ from that of two in the last place.
    const difference = Math.abs(b - a) <= 1e-12 * Math.abs(a) ? 0 : b - a;
    return [{ window, a, b, difference, cards }];
  });
  const kept = apart(candidates.map(({ window }) => window));
  for (const { window } of candidates) if (!kept.has(window)) leftOut.push({ window, why: 'overlaps' });
  return { pairs: candidates.filter(({ window }) => kept.has(window)), leftOut };
}
