import { VENUES } from '../../exchange/venue';
import type { Published } from '../benchmark';
import { convention } from './outcomes';

export const DATASETS = [
  'gen-livemace',
  'ai-trader-crypto',
  'ai-trader-us',
  'ai-trader-cn',
  'ai-trader-cn-hourly',
];

type VenueTerms = Pick<Published, 'rules' | 'costs'>;

const COINS: VenueTerms = {
  rules: {
    lot: 1e-6,
    leastQuantity: 1e-4,
    shorting: true,
    maxLeverage: 10,
    orderLeverage: true,
    liquidateAt: 0.1,
    exactMoney: true,
  },
  costs: 'livemace-crypto',
};

/** The lot, T+1 and price limits stay the venue's. The paper liquidates no stock, so only ruin does here. */
const STOCKS: VenueTerms = {
  rules: { shorting: true, maxLeverage: 1, liquidateAt: 0, regularHours: true, exactMoney: true },
  costs: 'livemace-stocks',
};

export const PUBLISHED: Published = {
  ...COINS,
  byVenue: (venue) => (VENUES[venue].unit === 'coin' ? COINS : STOCKS),
  passive: { rules: { shorting: false, maxLeverage: 1 }, commissionBps: 10 },
  convention,
};
