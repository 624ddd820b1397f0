import { HOURS, type Hours, type VenueId } from '../market/hours';
import { decimal } from '../text';
import { type Money, roundMoney } from './money';

/** What is fixed about a place to trade. What a user may change is in its `Rules`. */
export interface Venue extends Hours {
  id: VenueId;
  name: string;
  currency: string;
  sign: string;
  /** Smallest units in one unit of the currency. */
  moneyScale: number;
  /** The largest starting cash, leaving room to grow while sums stay exact. */
  mostCash: number;
  /** What a quantity counts. */
  unit: 'share' | 'coin';
  /** Orders are multiples of this. */
  lot: number;
  tickAt(price: number): number;
  /** Assumed when there are no earlier bars, or no volume, to model a book from. */
  defaultLiquidity: { dailyValue: number; dailyVolatility: number };
  /** The preset that a run gets unless it names another. */
  defaultCosts: string;
}

/** Five significant figures, and never coarser than a tenth. */
function cryptoTick(price: number): number {
  let perUnit = 10;
  while (price * perUnit < 1e4 && perUnit < 1e14) perUnit *= 10;
  return 1 / perUnit;
}

const DOLLARS = { currency: 'USD', sign: '$' };
const STOCKS = { moneyScale: 100, mostCash: 1e12, unit: 'share' } as const;
export const MILLIONTHS = { moneyScale: 1e6, mostCash: 1e9 };
const CRYPTO = {
  ...DOLLARS,
  ...MILLIONTHS,
  unit: 'coin',
  lot: 1e-8,
  tickAt: cryptoTick,
  defaultLiquidity: { dailyValue: 500_000_000, dailyVolatility: 0.04 },
} as const;

export const VENUES: Record<VenueId, Venue> = {
  'us-stocks': {
    ...HOURS['us-stocks'],
    ...STOCKS,
    ...DOLLARS,
    id: 'us-stocks',
    name: 'U.S. stocks',
    lot: 1,
    tickAt: (price) => (price < 1 ? 0.0001 : 0.01),
    defaultLiquidity: { dailyValue: 500_000_000, dailyVolatility: 0.02 },
    defaultCosts: 'us-retail',
  },
  'cn-a-shares': {
    ...HOURS['cn-a-shares'],
    ...STOCKS,
    id: 'cn-a-shares',
    name: 'China A-shares',
    currency: 'CNY',
    sign: '¥',
    lot: 100,
    tickAt: () => 0.01,
    defaultLiquidity: { dailyValue: 1_000_000_000, dailyVolatility: 0.02 },
    defaultCosts: 'cn-retail',
  },
  'crypto-spot': {
    ...HOURS['crypto-spot'],
    ...CRYPTO,
    id: 'crypto-spot',
    name: 'Crypto spot',
    defaultCosts: 'binance-spot',
  },
  'crypto-margin': {
    ...HOURS['crypto-margin'],
    ...CRYPTO,
    id: 'crypto-margin',
    name: 'Crypto with leverage',
    defaultCosts: 'hyperliquid-perps',
  },
};

export function toMoney(venue: Venue, amount: number): Money {
  return roundMoney(amount * venue.moneyScale);
}

/** An amount of the venue's currency, such as "¥1,234.50". */
export function amountText({ sign }: Pick<Venue, 'sign'>, amount: number, least = 2, most = least): string {
  return `${amount < 0 ? '-' : ''}${sign}${decimal(Math.abs(amount), least, most)}`;
}

/** To the cent, but finer where that would round a sum to nothing. */
export function cashText(venue: Venue, money: Money): string {
  const amount = money / venue.moneyScale;
  return amountText(venue, amount, 2, Math.abs(amount) < 0.01 ? 6 : 2);
}
