import { describe, expect, it } from 'vitest';
import { marketOf } from '../testing/markets';
import { buy, limit, sell, trade } from '../testing/play';
import { holdingsAfter } from './holdings';
import { curveFigures } from './returns';

describe('curve figures', () => {
  // From empyrical-reloaded, given the same curves' returns and bars a year.
  it.each([
    [
      [10_000, 10_120, 10_050, 9800, 9905, 10_310, 10_290, 10_480, 10_150, 10_600],
      252,
      [4.121952355057091, 7.9412744954630625, 0.4155976103435622, 0.03162055335968368, 130.03209179724402],
    ],
    [
      [5000, 4900, 4950, 4700, 4720, 4400, 4560],
      365,
      [-7.090526644895788, -7.8538306236422795, 0.7505248243486871, 0.12, -8.302630997423769],
    ],
  ])('agree with empyrical', ([start, ...equity], barsPerYear, expected) => {
    const figures = curveFigures(start, equity, barsPerYear);
    for (const [index, name] of ['sharpe', 'sortino', 'volatility', 'maxDrawdown', 'calmar'].entries()) {
      expect(figures[name], name).toBeCloseTo(expected[index], 9);
    }
  });

  it('are null, not zero, where they are undefined', () => {
    expect(curveFigures(100, [100, 100], 252)).toEqual({
      totalReturn: 0,
      maxDrawdown: 0,
      volatility: 0,
      sharpe: null,
      sortino: null,
      calmar: null,
    });
    expect(curveFigures(100, [90], 252)).toMatchObject({ totalReturn: -0.1, volatility: null, sharpe: null });
  });
});

describe('trading figures', () => {
  const market = marketOf({ X: [10, 13, 13, 12, 12, [12, 14, 12, 14]] });

  it('follow from three trades worked by hand', async () => {
    // With $1 an order: +300 − 2, −100 − 2, and an open one at +100 − 1.
    const orders = [buy(0, 100), sell(1, 100), buy(2, 100), sell(3, 100), buy(5, 50)];
    const { result, log } = await trade(market, orders, { cash: 2000, costs: { minimumFee: 1 } });
    expect(log.equity).toEqual([1999, 2298, 2297, 2196, 2196, 2295].map((dollars) => dollars * 100));
    const expected = {
      totalReturn: 295 / 2000,
      grossReturn: 300 / 2000,
      trades: 3,
      winRate: 2 / 3,
      profitFactor: (298 + 99) / 102,
      returnWithoutBestTrade: (295 - 298) / 2000,
      costShare: 5 / 300,
      turnover: 5400 / (13_281 / 6),
      exposure: (1000 / 1999 + 1300 / 2297 + 700 / 2295) / 6,
    };
    for (const [name, value] of Object.entries(expected))
      expect(result.metrics[name], name).toBeCloseTo(value, 12);
  });

  it('are null where nothing was traded', async () => {
    const { result } = await trade(market, []);
    expect(result.metrics).toMatchObject({
      trades: 0,
      winRate: null,
      profitFactor: null,
      costShare: null,
      returnWithoutBestTrade: null,
    });
  });

  it('read positions and open orders back from the log', async () => {
    const { log } = await trade(market, [
      buy(0, 100),
      sell(1, 40),
      sell(1, 10, limit(50)),
      buy(1, 5, limit(1)),
      { step: 2, action: 'cancel', order_id: 4 },
    ]);
    const { positions, openOrders } = holdingsAfter(log.events);
    expect([...positions]).toEqual([['X', { quantity: 60, basis: 60_000 }]]);
    expect([...openOrders]).toMatchObject([[3, { side: 'sell', quantity: 10, price: 50 }]]);
  });
});
