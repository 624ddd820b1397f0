import { type Money, roundMoney } from './money';

export const VENUE_IDS = ['us-stocks'] as const;
export type VenueId = (typeof VENUE_IDS)[number];

export interface Venue {
  id: VenueId;
  /** Smallest units in one unit of the currency. */
  moneyScale: number;
  /** Orders are multiples of this. */
  lot: number;
  tickAt(price: number): number;
  /** Assumed when there are no earlier bars, or no volume, to model a book from. */
  defaultLiquidity: { dailyValue: number; dailyVolatility: number };
}

export const VENUES: Record<VenueId, Venue> = {
  'us-stocks': {
    id: 'us-stocks',
    moneyScale: 100,
    lot: 1,
    tickAt: (price) => (price < 1 ? 0.0001 : 0.01),
    defaultLiquidity: { dailyValue: 500_000_000, dailyVolatility: 0.02 },
  },
};

export function toMoney(venue: Venue, amount: number): Money {
  return roundMoney(amount * venue.moneyScale);
}

export function floorToLot(venue: Venue, quantity: number): number {
  return Math.floor(quantity / venue.lot + 1e-9) * venue.lot;
}
