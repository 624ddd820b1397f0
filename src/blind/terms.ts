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

/** The first of 1, 3, 10, 30 and so on that covers `amount`. */
export function coarsely(amount: number): number {
  let power = 1;
  while (3 * power < amount) power *= 10;
  return amount <= power ? power : 3 * power;
}

/** A masked share differs by symbol, so a charge on each is given at its highest among `scales`. */
export function maskedTerms(terms: Terms, zone: string, scales: number[], leastOrder: number): ShownTerms {
  const { venue, costs } = terms;
  const { leastQuantity: _, ...rules } = terms.rules;
  const each = (charge: number): number => roundedUp(charge / Math.min(...scales));
  return {
    ...terms,
    masked: true,
    leastOrder,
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
