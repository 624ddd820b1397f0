import { inStretches } from './stretches';

/** Figures of an equity curve. Ratios are null where they are undefined; the risk-free rate is zero. */
export interface CurveFigures {
  totalReturn: number;
  maxDrawdown: number;
  volatility: number | null;
  sharpe: number | null;
  sortino: number | null;
  calmar: number | null;
}

export function ratio(top: number, bottom: number): number | null {
  const value = top / bottom;
  return bottom > 0 && Number.isFinite(value) ? value : null;
}

interface Walk {
  previous: number;
  peak: number;
  trough: number;
  maxDrawdown: number;
  mean: number;
  squares: number;
  downside: number;
}

function walkOn(walk: Walk, equity: readonly number[], first: number, end: number): Walk {
  let { previous, peak, trough, maxDrawdown, mean, squares, downside } = walk;
  for (let i = first; i < end; i++) {
    const change = previous > 0 ? equity[i] / previous - 1 : 0;
    const deviation = change - mean;
    mean += deviation / (i + 1);
    squares += deviation * (change - mean);
    // The fall, or zero, with no branch to mispredict.
    const fall = (change - Math.abs(change)) / 2;
    downside += fall * fall;
    previous = equity[i];
    if (previous > peak) peak = trough = previous;
    if (previous >= trough) continue;
    trough = previous;
    maxDrawdown = Math.max(maxDrawdown, 1 - trough / peak);
  }
  return { previous, peak, trough, maxDrawdown, mean, squares, downside };
}

/** `equity` is at each bar's close; the first return is from `start`. */
export function curveFigures(start: number, equity: readonly number[], barsPerYear: number): CurveFigures {
  const count = equity.length;
  let walk = {
    previous: start,
    peak: start,
    trough: start,
    maxDrawdown: 0,
    mean: 0,
    squares: 0,
    downside: 0,
  };
  inStretches(count, (first, end) => {
    walk = walkOn(walk, equity, first, end);
  });
  const { previous, maxDrawdown, mean, squares, downside } = walk;
  const totalReturn = (previous - start) / start;
  if (count < 2)
    return { totalReturn, maxDrawdown, volatility: null, sharpe: null, sortino: null, calmar: null };
  const volatility = Math.sqrt((squares / (count - 1)) * barsPerYear);
  return {
    totalReturn,
    maxDrawdown,
    volatility,
    sharpe: ratio(mean * barsPerYear, volatility),
    sortino: ratio(mean * barsPerYear, Math.sqrt((downside / count) * barsPerYear)),
    calmar: totalReturn < -1 ? null : ratio((1 + totalReturn) ** (barsPerYear / count) - 1, maxDrawdown),
  };
}
