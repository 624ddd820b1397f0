/** Scores that differ only by rounding are a tie. */
const TIE = 1e-12;

/** 1 is the highest score. Ties share the better rank, and no score has none. */
export function ranksOf(scores: readonly (number | null)[]): (number | null)[] {
  return scores.map((own) =>
    own === null ? null : 1 + scores.filter((other) => other !== null && other > own + TIE).length,
  );
}

/** Takes a list of scores for each contender, an entry a step, and gives its ranks likewise. */
export function ranksOverTime(scores: readonly (readonly (number | null)[])[]): (number | null)[][] {
  const steps = scores[0]?.map((_, step) => ranksOf(scores.map((own) => own[step] ?? null))) ?? [];
  return scores.map((_, place) => steps.map((ranks) => ranks[place]));
}

/** How often the first place passed from one sole leader to another. */
export function leadChanges(ranks: readonly (readonly (number | null)[])[]): number {
  const leaders = (ranks[0] ?? []).flatMap((_, step) => {
    const first = ranks.flatMap((own, place) => (own[step] === 1 ? place : []));
    return first.length === 1 ? first : [];
  });
  return leaders.filter((leader, at) => at > 0 && leader !== leaders[at - 1]).length;
}

/**
 * How often the order of two contenders flipped from one observation to the next. A comparison with a tie, or
 * with a score missing, is not counted at all.
 */
export function reversalsOf(scores: readonly (readonly (number | null)[])[]): {
  reversals: number;
  comparisons: number;
} {
  const flips = scores.flatMap((own, place) =>
    scores.slice(place + 1).flatMap((other) => {
      const signs = own.map((a, at) => {
        const b = other[at];
        return a === null || b === null || Math.abs(a - b) <= TIE ? 0 : Math.sign(a - b);
      });
      return signs.slice(1).map((sign, at) => sign * signs[at]);
    }),
  );
  return { reversals: flips.filter((flip) => flip < 0).length, comparisons: flips.filter(Boolean).length };
}
