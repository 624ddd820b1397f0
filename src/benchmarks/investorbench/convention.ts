import { type Convention, changesOf, deviation, largestFall, yearly } from '../../evaluation/convention';
import { ratio } from '../../evaluation/returns';

/** The paper's Sharpe ratio scales the return by this even for coins, whose volatility it scales by 365. */
const RETURN_DAYS = 252;
/** An account that is wiped out has no logarithm. */
const LEAST_GROWTH = 1e-12;

export const convention: Convention = {
  name: 'InvestorBench',
  about:
    "Return is the sum of each day's log return, negated while short, so it is not the change in equity. For coins, Sharpe scales the return by 252 days and the volatility by 365.",
  logReturn: true,
  figures({ start, equity, invested }, barsPerYear) {
    // With all the equity in the position, this is the position's sign times the price's log return.
    const returns = changesOf([start, ...equity.slice(1)]).map((change, step) => {
      const sign = (invested?.[step] ?? 0) < 0 ? -1 : 1;
      return sign * Math.log(Math.max(1 + sign * change, LEAST_GROWTH));
    });
    const totalReturn = returns.reduce((sum, change) => sum + change, 0);
    const volatility = yearly(deviation(returns, 'sample'), barsPerYear);
    const growth = [1];
    for (const change of returns) growth.push(growth[growth.length - 1] * Math.max(0, 1 + change));
    const year = barsPerYear === 365 ? RETURN_DAYS : barsPerYear;
    return {
      totalReturn,
      volatility,
      sharpe: ratio((totalReturn * year) / equity.length, volatility ?? 0),
      maxDrawdown: largestFall(growth),
    };
  },
};
