import { mean } from '../evaluation/convention';
import { seedOf } from './averages';
import { groupsOf } from './groups';
import type { Scorecard } from './scorecard';

/** An entrant's runs in one window, an entry a step. */
interface MeanCurve {
  times: number[];
  returns: number[];
  /** The worst and the best of its runs. */
  low: number[];
  high: number[];
  /** The mean of each run's own fall from its peak, as a negative. The mean curve's would flatter it. */
  drawdowns: number[];
}

function drawdownsOf({ returns }: Scorecard): number[] {
  let peak = 1;
  return returns.map((change) => {
    peak = Math.max(peak, 1 + change);
    return (1 + change) / peak - 1;
  });
}

const meanByStep = (lists: number[][]): number[] =>
  lists[0].map((_, step) => mean(lists.map((list) => list[step])));

export function meanCurveOf(cards: readonly Scorecard[]): MeanCurve {
  const [{ times }] = cards;
  const average = (read: (card: Scorecard) => number[]): number[] =>
    meanByStep(groupsOf(cards, seedOf).map((repeats) => meanByStep(repeats.map(read))));
  const edge = (pick: (...values: number[]) => number): number[] =>
    times.map((_, step) => pick(...cards.map(({ returns }) => returns[step])));
  return {
    times,
    returns: average(({ returns }) => returns),
    low: edge(Math.min),
    high: edge(Math.max),
    drawdowns: average(drawdownsOf),
  };
}
