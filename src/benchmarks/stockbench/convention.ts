import {
  type Convention,
  changesOf,
  deviation,
  largestFall,
  mean,
  yearly,
} from '../../evaluation/convention';
import { ratio } from '../../evaluation/returns';

export const convention: Convention = {
  name: 'StockBench',
  about:
    "The account is valued at each open, and the first day's return counts as 0. Sortino is daily: the mean return over the deviation of the losses alone.",
  figures({ equity }, barsPerYear) {
    const returns = [0, ...changesOf(equity)];
    const losses = returns.filter((change) => change < 0);
    const spread = deviation(returns, 'sample');
    return {
      maxDrawdown: largestFall(equity),
      volatility: yearly(spread, barsPerYear),
      sharpe: ratio(mean(returns) * Math.sqrt(barsPerYear), spread),
      sortino: ratio(mean(returns), deviation(losses, 'sample')),
    };
  },
};
