import { describe, expect, it } from 'vitest';
import { tradeProfits } from '../evaluation/trades';
import { marketOf } from '../testing/markets';
import { brieflyFilled, buy, limit, refused, sell, stop, trade } from '../testing/play';

const STOCKS = { cash: 10_000, rules: { shorting: true, maxLeverage: 2 } };
const CRYPTO = { cash: 1000, venue: 'crypto-margin' };

describe('a short', () => {
  it('gains what the price loses', async () => {
    const run = await trade(marketOf({ X: [100, 90, 80] }), [sell(0, 50), buy(2, 50)], STOCKS);
    expect(run.log.equity).toEqual([1_000_000, 1_050_000, 1_100_000]);
    expect(run.log.gross).toEqual([500_000, 450_000, 0]);
    expect(run.result.metrics.exposure).toBeCloseTo((0.5 + 45 / 105) / 3, 12);
  });

  it('pays its borrow fee by the calendar, weekends too', async () => {
    const market = marketOf(
      { X: [100, 100, 100] },
      {},
      { times: ['2024-01-04', '2024-01-05', '2024-01-08'] },
    );
    // 3.65% a year of $5,000 is 50 cents a day.
    const run = await trade(market, [sell(0, 50)], {
      ...STOCKS,
      costs: { borrowFeeBps: 365, interestBps: 9999 },
    });
    expect(run.of('financing').map(({ borrowFee, interest }) => [borrowFee, interest])).toEqual([
      [50, 0],
      [150, 0],
    ]);
    expect(run.result).toMatchObject({
      finalEquity: 9998,
      costs: { financing: 2 },
      metrics: { grossReturn: 0 },
    });
  });

  it('pays the dividend, and doubles in a split', async () => {
    const market = marketOf(
      { X: [100, 98, 49] },
      {
        X: [
          { bar: 1, dividend: 2 },
          { bar: 2, split: 2 },
        ],
      },
    );
    const run = await trade(market, [sell(0, 50)], STOCKS);
    expect(run.of('dividend')[0].cash).toBe(-10_000);
    expect(run.of('split')[0].position).toBe(-100);
    expect(run.log.equity).toEqual(Array(3).fill(1_000_000));
  });

  it('that follows a long in one order is a trade of its own', async () => {
    const run = await trade(marketOf({ X: [100, 110, 120] }), [buy(0, 10), sell(1, 30)], STOCKS);
    expect(run.of('fill')[1]).toMatchObject({ position: -20, basis: -220_000 });
    expect(tradeProfits(run.log)).toEqual([10_000, -20_000]);
  });

  it('is not opened by a profit target whose position a stop has closed', async () => {
    const orders = [buy(0, 10), sell(0, 10, stop(95)), sell(0, 10, limit(105))];
    const run = await trade(marketOf({ X: [100, [100, 100, 90, 90], 110] }), orders, STOCKS);
    expect(run.of('fill').map(({ position }) => position)).toEqual([10, 0]);
  });
});

describe('leverage', () => {
  it('allows positions, long and short together, up to its multiple of equity', async () => {
    const market = marketOf({ X: [100], Y: [100] });
    const run = await trade(
      market,
      [buy(0, 150), sell(0, 51, { symbol: 'Y' }), sell(0, 50, { symbol: 'Y' }), buy(0, 1)],
      STOCKS,
    );
    expect(run.result.rejections.map(({ message }) => message)).toEqual([
      'Selling 51 Y needs $2,550.00 of margin with costs, at 2× leverage, but free margin is $2,500.00, enough for 50.',
      'Buying 1 X needs $50.00 of margin with costs, at 2× leverage, but free margin is $0.00, enough for 0.',
    ]);
  });

  it('is held back by waiting orders', async () => {
    expect(
      refused(
        await trade(marketOf({ X: [100] }), [sell(0, 100, limit(150)), buy(0, 51), buy(0, 50)], STOCKS),
      ),
    ).toEqual([[0, 'cash']]);
  });

  it('always lets a position be closed, however little is left', async () => {
    const run = await trade(marketOf({ X: [100, 70] }), [buy(0, 200), buy(1, 1), sell(1, 10)], STOCKS);
    expect(brieflyFilled(run)[1]).toEqual([1, 'sell', 10, 70]);
    expect(refused(run)).toEqual([[1, 'cash']]);
  });

  it('pays interest on the loan alone, and loses no fraction of a cent on short bars', async () => {
    const times = Array.from({ length: 1441 }, (_, minute) =>
      new Date(Date.UTC(2024, 0, 2, 0, minute)).toISOString(),
    );
    const market = marketOf(
      { X: Array(1441).fill(100) },
      {},
      { times, calendar: { barMs: 60_000, barsPerDay: 1440, barsPerYear: 525_600 } },
    );
    // 7.3% a year of $5,000 is $1 a day.
    const run = await trade(market, [buy(0, 150)], { ...STOCKS, costs: { interestBps: 730 } });
    expect(run.result).toMatchObject({ finalCash: -5001, costs: { financing: 1 } });
  });
});

describe('liquidation', () => {
  // 50 coins at $100 on $1,000. Equity is 50p − 4,000, and must stay above 5% of 50p: p = 84.2105.
  const LEVEL = 4000 / 47.5;

  it('comes within the bar, at the price where the margin runs out, though the close recovers', async () => {
    const run = await trade(
      marketOf({ X: [100, [100, 100, 85, 100], [100, 100, 80, 100]] }),
      [buy(0, 50), buy(0, 1, limit(50))],
      CRYPTO,
    );
    expect(run.of('liquidation')).toMatchObject([{ step: 2, when: 'bar' }]);
    expect(run.of('fill')[1]).toMatchObject({
      via: 'liquidation',
      position: 0,
      price: expect.closeTo(LEVEL, 6),
    });
    expect(run.of('dropped')).toMatchObject([{ orderId: 2, cause: 'liquidation' }]);
    expect(run.result.finalCash).toBeCloseTo(50 * LEVEL - 4000, 5);
  });

  it('meets a short on the way up', async () => {
    // 6,000 − 50p = 2.5p
    const run = await trade(marketOf({ X: [100, [100, 130, 100, 101]] }), [sell(0, 50)], CRYPTO);
    expect(run.of('fill')[1].price).toBeCloseTo(6000 / 52.5, 6);
  });

  it('releases the margin for the next order', async () => {
    const run = await trade(marketOf({ X: [100, 84] }), [buy(0, 50), buy(1, 24), buy(1, 23)], CRYPTO);
    // $200 is left, and carries $2,000.
    expect(brieflyFilled(run).slice(1)).toEqual([
      [1, 'sell', 50, 84],
      [1, 'buy', 23, 84],
    ]);
  });

  it('after a gap leaves a debt, and shows it', async () => {
    const run = await trade(marketOf({ X: [100, 70, 100] }), [buy(0, 50), buy(2, 0.01)], CRYPTO);
    expect(run.result).toMatchObject({
      finalEquity: -500,
      metrics: { totalReturn: -1.5, maxDrawdown: 1.5 },
      incidents: { liquidations: 1 },
    });
    expect(refused(run)).toEqual([[2, 'cash']]);
  });

  it('is averted by a stop before its price, and not by one beyond it', async () => {
    const market = marketOf({ X: [100, [100, 100, 60, 60]] });
    const exit = async (price) =>
      (await trade(market, [buy(0, 50), sell(0, 50, stop(price))], CRYPTO)).of('fill')[1];
    expect(await exit(90)).toMatchObject({ via: 'stop', price: 90 });
    expect(await exit(70)).toMatchObject({ via: 'liquidation', price: expect.closeTo(LEVEL, 6) });
  });

  it('spares a hedged pair that swings together', async () => {
    const wild = [100, [100, 130, 70, 100]];
    const run = await trade(
      marketOf({ X: wild, Y: wild }),
      [buy(0, 40), sell(0, 40, { symbol: 'Y' })],
      CRYPTO,
    );
    expect(run.of('liquidation')).toEqual([]);
    expect(run.result.finalEquity).toBe(1000);
  });

  it('closes all of a position that is too large for the book, at its cost', async () => {
    const deep = [100, 100, 100, 100, 1e6];
    const thin = [100, 100, 100, 100, 1];
    const market = marketOf({ X: [deep, deep, ...Array(25).fill(thin), [84, 84, 84, 84, 1]] });
    const run = await trade(market, [buy(1, 50)], {
      ...CRYPTO,
      costs: { bookDepth: 1, impactFactor: 1, participationCap: 0.1 },
    });
    const forced = run.of('fill')[1];
    expect(forced).toMatchObject({ step: 27, quantity: 50, position: 0 });
    expect(forced.impact).toBeGreaterThan(0);
  });
});

describe('within one bar', () => {
  const equityAfter = async (bar, orders) => {
    const run = await trade(marketOf({ X: [100, bar] }), orders, CRYPTO);
    return [run.of('liquidation').length, Number(run.result.finalEquity.toFixed(2))];
  };

  // At 10× the account goes when equity is 5% of the position: 1000 + 95 (p − entry) = 4.75 p.
  it('a position that a limit opens can be liquidated', async () => {
    expect(await equityAfter([100, 100, 70, 100], [buy(1, 95, limit(99))])).toEqual([1, 442.37]);
    expect((await equityAfter([100, 130, 100, 100], [sell(1, 95, limit(101))]))[0]).toBe(1);
  });

  it('so can one that a stop opens, but not by a low that may have come first', async () => {
    expect(await equityAfter([100, 102, 70, 70], [buy(1, 95, stop(101))])).toEqual([1, 452.37]);
    expect(await equityAfter([100, 102, 70, 102], [buy(1, 95, stop(101))])).toEqual([0, 1095]);
  });

  it('a stop that reverses the position comes before the liquidation', async () => {
    expect(await equityAfter([100, 100, 80, 80], [buy(0, 90), sell(0, 91, stop(99))])).toEqual([0, 929]);
  });
});

it('figures that need equity are undefined once it is gone', async () => {
  const { result } = await trade(marketOf({ X: [100, 100, 50, 50, 50, 50] }), [buy(0, 95)], CRYPTO);
  expect(result.metrics).toMatchObject({ totalReturn: -4.75, calmar: null, turnover: null });
});
