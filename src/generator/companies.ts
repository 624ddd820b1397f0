import type { VenueId } from '../market/hours';
import { Dice, exp } from './dice';
import type { Recipe } from './recipe';

export interface Company {
  symbol: string;
  name: string;
  firstPrice: number;
  /** Against the market's usual. */
  volatility: number;
  /** Shares or coins on a normal day. */
  dailyVolume: number;
  /** Paid each quarter, as a share of the price. */
  payout: number;
  /** The trading days of each quarter on which it reports, and goes ex-dividend. */
  reportDay: number;
  dividendDay: number;
}

export const QUARTER_DAYS = 63;

interface Habits {
  dailyVolatility: number;
  /** The share of a day's variance that comes while the market is shut. */
  overnight: number;
  leastPrice: number;
  /** First prices are spread over this many factors of e. */
  priceSpan: number;
  leastDailyValue: number;
}

const COINS = { dailyVolatility: 0.03, overnight: 0, leastPrice: 2, priceSpan: 7, leastDailyValue: 1e8 };

export const HABITS: Record<VenueId, Habits> = {
  'us-stocks': {
    dailyVolatility: 0.015,
    overnight: 0.2,
    leastPrice: 30,
    priceSpan: 2.2,
    leastDailyValue: 1.5e8,
  },
  'cn-a-shares': {
    dailyVolatility: 0.021,
    overnight: 0.12,
    leastPrice: 12,
    priceSpan: 2,
    leastDailyValue: 3e8,
  },
  'crypto-spot': COINS,
  'crypto-margin': COINS,
};

// Stems differ in their first three letters and endings in their first two, so tickers never repeat.
const STEMS =
  'Brav Cald Drov Elv Fenn Gorv Halv Isk Jorn Kelv Lorv Myrr Nev Orl Pryn Quen Ryss Sulv Tev Ulm Vosk Wyv Yarr Zeph';
const ENDINGS = 'ara enix ique ovia umar yth';
const TRADES = 'Foods Freight Energy Robotics Health Materials Motors Software Retail Optics Marine Telecom';
const NETWORKS = 'Chain Network Protocol Ledger';

export function companiesOf({ seed, venue, symbols }: Recipe): Company[] {
  const dice = new Dice(seed, 'companies');
  const habits = HABITS[venue];
  const isCoin = habits === COINS;
  const stems = dice
    .shuffled(STEMS.split(' '))
    .map((stem) => ({ stem, endings: dice.shuffled(ENDINGS.split(' ')) }));
  return Array.from({ length: symbols }, (_, index) => {
    const { stem, endings } = stems[index % stems.length];
    const ending = endings[Math.floor(index / stems.length)];
    const firstPrice = habits.leastPrice * exp(dice.between(0, habits.priceSpan));
    return {
      symbol: (stem.slice(0, 3) + ending.slice(0, 2)).toUpperCase(),
      name: `${stem}${ending} ${dice.pick((isCoin ? NETWORKS : TRADES).split(' '))}`,
      firstPrice,
      volatility: dice.between(0.8, 1.2),
      dailyVolume: (habits.leastDailyValue * exp(dice.between(0, 2.3))) / firstPrice,
      payout: isCoin || index % 2 === 1 ? 0 : dice.between(0.003, 0.009),
      reportDay: dice.below(QUARTER_DAYS),
      dividendDay: 1 + dice.below(QUARTER_DAYS - 1),
    };
  });
}
