import { expect, it } from 'vitest';
import { traderFigures } from './cost-figures';
import { crowdFigures } from './crowd';
import { tradeFigures } from './ranked-trades';

it('places a strategy in a crowd, and follows its winners', () => {
  const seconds = [1, 7, 3, 4, 5, 6, 8, 2];
  const crowd = seconds.map((second, place) => ({ first: 10 * (place + 1), second }));
  expect(crowdFigures(crowd, { first: 60, second: 0 })).toEqual({
    size: 8,
    first: { strategy: 60, best: 80, median: 45, worst: 10, ahead: 2, bar: 70 },
    second: { strategy: 0, best: 8, median: 4.5, worst: 1, ahead: 8, bar: 7 },
    champion: { first: 80, second: 2, rank: 7 },
    winners: { first: 75, second: 5, count: 2, again: 1, by_chance: 0.5 },
    others: { first: 35, second: 26 / 6 },
  });
});

it('leaves trades out from either end', () => {
  const trades = [10, 4, 1, -2, -3].map((gain) => ({ gain }));
  expect(tradeFigures(trades, 1, 2)).toEqual({
    trades: 5,
    winners: 3,
    net: 10,
    median: 1,
    top: { gain: 10 },
    bottom: { gain: -3 },
    without_best: 0,
    to_erase: 1,
    kept: { trades: 2, net: 5 },
  });
  expect(tradeFigures(trades, 4, 4).kept).toEqual({ trades: 0, net: 0 });
  expect(tradeFigures(trades.slice(3), 0, 0).to_erase).toBe(0);
  expect(tradeFigures(trades.slice(0, 3), 0, 0).to_erase).toBe(3);
});

it('ranks traders before and after costs', () => {
  const trader = (gross, fees) => ({
    report: { start: 1000, gross, net: gross - fees, effects: { fees: -fees }, traded: 4000 },
  });
  expect(traderFigures([trader(300, 200), trader(150, 10)])).toMatchObject([
    { gross: 0.3, net: 0.1, fees: 0.2, cost: 0.2, turnover: 4, gross_rank: 1, rank: 2 },
    { gross: 0.15, net: 0.14, fees: 0.01, gross_rank: 2, rank: 1 },
  ]);
});
