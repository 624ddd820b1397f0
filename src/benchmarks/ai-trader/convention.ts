import {
  type Convention,
  changesOf,
  deviation,
  largestFall,
  mean,
  yearly,
} from '../../evaluation/convention';
import { ratio } from '../../evaluation/returns';

/** The paper counts 6.5 hours a day, though its files have six bars. */
const US_HOURS_A_YEAR = 1638;

export const convention: Convention = {
  name: 'AI-Trader',
  about:
    'Each trade, and each step without one, is a point on the equity curve, so many trades dilute volatility. Sortino divides by the deviation of the losses alone.',
  countsLines: true,
  figures({ start, equity, marks = equity }, barsPerYear, { dataset }) {
    const year = dataset.startsWith('ai-trader-us') ? US_HOURS_A_YEAR : barsPerYear;
    const returns = changesOf([start, ...marks]);
    const losses = returns.filter((change) => change < 0);
    const spread = deviation(returns, 'population');
    const drift = mean(returns) * Math.sqrt(year);
    return {
      maxDrawdown: largestFall(marks),
      volatility: yearly(spread, year),
      sharpe: ratio(drift, spread),
      sortino: ratio(drift, deviation(losses, 'population')),
    };
  },
};
