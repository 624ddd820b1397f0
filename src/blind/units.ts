// Between real prices and quantities and masked ones.
import { cleanPrice } from '../exchange/money';
import { cleanQuantity, floorToLot } from '../exchange/quantity';
import type { Venue } from '../exchange/venue';

/** More than the rounding of a shown quantity, and than that of a sum of a few. */
const SLACK = 2e-6;

/** To significant digits, by arithmetic that browsers agree on. Whole digits are all kept. */
function rounded(value: number, digits: number, finest = 1e14): number {
  let least = 1;
  for (let digit = 1; digit < digits; digit++) least *= 10;
  let steps = 1;
  while (Math.abs(value) * steps < least && steps < finest) steps *= 10;
  return Math.round(value * steps) / steps + 0;
}

export const shownPrice = (price: number, scale: number): number => rounded(price / scale, 6);
export const shownQuantity = (quantity: number, scale: number): number => rounded(quantity * scale, 7, 1e8);
export const shownVolume = (volume: number, scale: number): number => rounded(volume * scale, 4, 1e8);

/** A price that was shown, or one on a tick, comes back exactly. */
export function realPrice(asked: number, scale: number, venue: Venue, shown: number[]): number {
  const price = asked * scale;
  const tick = venue.tickAt(price);
  const onTick = cleanPrice(Math.round(price / tick) * tick);
  return [...shown, onTick].find((real) => shownPrice(real, scale) === asked) ?? cleanPrice(price);
}

/**
 * Rounded down to the real lot. The position that it would close, and the most that may be traded, come back
 * exactly, so a full exit leaves nothing. Less than a lot stays as it is, for the exchange to refuse.
 */
export function realQuantity(
  asked: number,
  scale: number,
  venue: Venue,
  { closable, most }: { closable: number; most: number },
): number {
  const quantity = asked / scale;
  const isNear = (real: number): boolean => real > 0 && Math.abs(quantity - real) <= SLACK * real;
  const wasShown = (real: number): boolean => real > 0 && shownQuantity(real, scale) === asked;
  if (isNear(closable) || wasShown(closable)) return closable;
  if (wasShown(most)) return most;
  const nearest = floorToLot(venue, quantity + venue.lot / 2);
  return cleanQuantity(isNear(nearest) ? nearest : floorToLot(venue, quantity)) || quantity;
}
