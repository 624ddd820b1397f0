/** One trader's net return in each period. */
export interface Entrant {
  first: number;
  second: number;
}

interface PeriodFigures {
  strategy: number;
  best: number;
  median: number;
  worst: number;
  /** The random traders that did better than the strategy. */
  ahead: number;
  /** The least return among the top quarter. */
  bar: number;
}

export interface CrowdFigures {
  size: number;
  first: PeriodFigures;
  second: PeriodFigures;
  /** The first period's best, and its place in the second. */
  champion: Entrant & { rank: number };
  /** The first period's top quarter, with their mean returns. `again` are in the second's; `by_chance` would be. */
  winners: Entrant & { count: number; again: number; by_chance: number };
  others: Entrant;
}

const meanOf = (entrants: Entrant[]): Entrant => ({
  first: entrants.reduce((sum, { first }) => sum + first, 0) / entrants.length,
  second: entrants.reduce((sum, { second }) => sum + second, 0) / entrants.length,
});

export function crowdFigures(crowd: Entrant[], strategy: Entrant): CrowdFigures {
  const size = crowd.length;
  const count = Math.floor(size / 4);
  const ranked = (period: keyof Entrant): Entrant[] => crowd.toSorted((a, b) => b[period] - a[period]);
  const above = (period: keyof Entrant, one: Entrant): number =>
    crowd.filter((other) => other[period] > one[period]).length;
  const periodFigures = (period: keyof Entrant): PeriodFigures => {
    const returns = ranked(period).map((one) => one[period]);
    return {
      strategy: strategy[period],
      best: returns[0],
      median: (returns[Math.floor((size - 1) / 2)] + returns[Math.floor(size / 2)]) / 2,
      worst: returns[size - 1],
      ahead: above(period, strategy),
      bar: returns[count - 1],
    };
  };
  const order = ranked('first');
  const winners = order.slice(0, count);
  const later = new Set(ranked('second').slice(0, count));
  return {
    size,
    first: periodFigures('first'),
    second: periodFigures('second'),
    champion: { ...order[0], rank: 1 + above('second', order[0]) },
    winners: {
      ...meanOf(winners),
      count,
      again: winners.filter((one) => later.has(one)).length,
      by_chance: (count * count) / size,
    },
    others: meanOf(order.slice(count)),
  };
}
