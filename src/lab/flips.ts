export interface Flip {
  /** Where the lines cross, between two sampled costs. */
  bps: number;
  netReturn: number;
  /** The places of the two runs in the list. */
  overtakes: number;
  overtaken: number;
}

/** Every cost at which one run passes another. `returns` has a list for each run, with an entry for each cost. */
export function flipsOf(costs: number[], returns: number[][]): Flip[] {
  const flips: Flip[] = [];
  returns.forEach((one, a) => {
    returns.slice(0, a).forEach((other, b) => {
      // A tie decides nothing, so each lead is compared with the last that was one.
      let last: number | undefined;
      costs.forEach((bps, at) => {
        const lead = one[at] - other[at];
        if (lead === 0) return;
        if (last !== undefined && lead * (one[last] - other[last]) < 0) {
          const way = (one[last] - other[last]) / (one[last] - other[last] - lead);
          const [overtakes, overtaken] = lead > 0 ? [a, b] : [b, a];
          flips.push({
            bps: costs[last] + way * (bps - costs[last]),
            netReturn: one[last] + way * (one[at] - one[last]),
            overtakes,
            overtaken,
          });
        }
        last = at;
      });
    });
  });
  return flips.sort((a, b) => a.bps - b.bps);
}

/** Who leads at no cost, and each flip at which the lead passes on. */
export function leadChanges(costs: number[], returns: number[][]): { first: number; changes: Flip[] } {
  const free = returns.map(([atNoCost]) => atNoCost);
  const first = free.indexOf(Math.max(...free));
  const changes: Flip[] = [];
  for (const flip of flipsOf(costs, returns))
    if (flip.overtaken === (changes.at(-1)?.overtakes ?? first)) changes.push(flip);
  return { first, changes };
}
