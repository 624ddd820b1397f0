import { expect, it } from 'vitest';
import { convention, outcomesOf } from './outcomes';

it('counts periods from the start, and drawdown at every bar', () => {
  // Periods of two bars: +1%, 0, −1%, and a half period.
  const outcomes = outcomesOf(10_000, [9000, 10_100, 12_000, 10_100, 10_000, 9999, 6000], 2);
  expect(outcomes).toMatchObject({ totalReturn: -0.4, maxDrawdown: 0.5, surges: 1, sharpLosses: 1 });
  expect(outcomes.tailLoss).toBeCloseTo(-0.01, 12);
  expect(outcomesOf(100, [90, 80, 70], 2).tailLoss).toBeNull();
});

it.each([
  [20, -0.2],
  [21, -0.15],
])('of %i periods, the tail is %f', (periods, tail) => {
  // The 5th percentile is at place 0.95 of twenty, and on the second worst of twenty-one.
  const equity = [80, 72, ...Array(periods - 2).fill(72)];
  expect(outcomesOf(100, equity, 1).tailLoss).toBeCloseTo(tail, 12);
});

it('scales Sharpe to a year, and not Calmar', () => {
  // +10%, −10%, +30%: a mean of 0.1 and a sample deviation of 0.2.
  const { sharpe, calmar } = convention.figures({ start: 1000, equity: [1100, 990, 1287] }, 8760);
  expect(sharpe).toBeCloseTo(0.5 * Math.sqrt(8760), 9);
  expect(calmar).toBeCloseTo(2.87, 9);
});
