import type { Published } from '../benchmark';

export const DATASETS = [
  'gen-crypto-hourly',
  'ai-trader-crypto',
  'ai-trader-us',
  'ai-trader-cn',
  'ai-trader-cn-hourly',
];

export const PUBLISHED: Published = {
  rules: { shorting: true, exactMoney: true },
  costs: 'none',
  convention: { name: 'LiveMACE', about: '', figures: () => ({}) },
};
