/** A whole number of the venue's smallest unit: cents for stocks. Sums of these are exact. */
export type Money = number;

// 100.335 * 100 is 10033.499999999998 in binary; a nudge of a few last places restores the half.
const NUDGE = 1 + 2 ** -50;

/** Rounds halves away from zero. `Math.round` has a branch that no processor can predict. */
export function roundMoney(units: number): Money {
  return units < 0 ? 0 - Math.floor(0.5 - units * NUDGE) : Math.floor(units * NUDGE + 0.5);
}

/** The long and the short positions' values, each rounded as by `roundMoney`. This loop is most of an idle step. */
export function addUpValues(
  quantities: Float64Array,
  prices: ArrayLike<number>,
  moneyScale: number,
  into: { long: Money; short: Money },
): void {
  const nudge = NUDGE;
  // Sums that start at 0 would be converted to integers and back at every position.
  let long = -0;
  let short = -0;
  for (let i = 0; i < quantities.length; i++) {
    const quantity = quantities[i];
    const units = quantity * prices[i] * moneyScale * nudge;
    if (quantity > 0) long += Math.floor(units + 0.5);
    else if (quantity < 0) short += Math.floor(0.5 - units);
  }
  into.long = long + 0;
  into.short = short + 0;
}

/** Clears binary noise from a computed price. */
export function cleanPrice(price: number): number {
  const scale = price < 0.01 ? 1e16 : price < 1e4 ? 1e10 : 1e6;
  return Math.floor(price * scale + 0.5) / scale;
}
