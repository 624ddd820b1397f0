import type { ShownTerms } from '../exchange/describe-terms';
import type { Terms } from '../exchange/terms';

/** Masked quantities come in no lots: the real one would tell the real price. */
export const MASKED_LOT = 1e-8;

/** Up to one significant digit, so that a fee which the model knows does not give the scale away. */
function roundedUp(amount: number): number {
  if (amount === 0) return 0;
  let steps = 1;
  while (amount * steps < 1 && steps < 1e6) steps *= 10;
  return Math.ceil(amount * steps) / steps;
}

/** A masked share differs by symbol, so a charge on each is given at its highest among `scales`. */
export function maskedTerms(terms: Terms, zone: string, scales: number[]): ShownTerms {
  const { venue, rules, costs } = terms;
  const each = (charge: number): number => roundedUp(charge / Math.min(...scales));
  return {
    ...terms,
    masked: true,
    venue: { ...venue, zone, lot: MASKED_LOT },
    rules: { ...rules, lot: MASKED_LOT },
    costs: {
      ...costs,
      perShare: each(costs.perShare),
      sellTaxPerShare: each(costs.sellTaxPerShare),
      levyPerShare: each(costs.levyPerShare),
    },
  };
}
