import { type Convention, changesOf, deviation, largestFall, mean } from '../../evaluation/convention';
import { ratio } from '../../evaluation/returns';

const TAIL = 0.05;
/** One per cent, less the noise of a division. */
const SHARP_MOVE = 0.01 - 1e-12;

export interface Outcomes {
  totalReturn: number;
  /** Positive, and measured at every bar. */
  maxDrawdown: number;
  /** Signed: the mean of the period returns at or below their 5th percentile. Null with fewer than two periods. */
  tailLoss: number | null;
  /** Periods that gained 1% or more. */
  surges: number;
  sharpLosses: number;
}

function tailLossOf(returns: number[]): number | null {
  if (returns.length < 2) return null;
  const sorted = returns.toSorted((a, b) => a - b);
  // An interpolated percentile lies short of the next return, so the one below it is the last that counts.
  const last = sorted[Math.floor((sorted.length - 1) * TAIL)];
  return mean(sorted.filter((change) => change <= last));
}

/** `equity` has one entry a bar. A last period that is not whole counts for return and drawdown only. */
export function outcomesOf(start: number, equity: readonly number[], barsAPeriod: number): Outcomes {
  const points = [start, ...equity];
  const returns = changesOf(points.filter((_, bar) => bar % barsAPeriod === 0));
  return {
    totalReturn: (equity.at(-1) ?? start) / start - 1,
    maxDrawdown: largestFall(points),
    tailLoss: tailLossOf(returns),
    surges: returns.filter((change) => change >= SHARP_MOVE).length,
    sharpLosses: returns.filter((change) => change <= -SHARP_MOVE).length,
  };
}

export const convention: Convention = {
  name: 'LiveMACE',
  about:
    "Sharpe is each bar's mean return over its sample deviation, scaled to a year. Calmar is the run's return over its drawdown, and is not scaled.",
  figures({ start, equity }, barsPerYear) {
    const { totalReturn, maxDrawdown } = outcomesOf(start, equity, 1);
    const returns = changesOf([start, ...equity]);
    return {
      maxDrawdown,
      sharpe: ratio(mean(returns) * Math.sqrt(barsPerYear), deviation(returns, 'sample')),
      calmar: ratio(totalReturn, maxDrawdown),
    };
  },
};
