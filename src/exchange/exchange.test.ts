import { describe, expect, it } from 'vitest';
import { isoDate } from '../market/time';
import { day, marketOf } from '../testing/markets';
import { buy, limit, sell, stop, trade } from '../testing/play';

const fillsOf = ({ result }) =>
  result.fills.map(({ step, side, quantity, price }) => [step, side, quantity, price]);

/** Twenty calm bars at $100 and a million shares, then `bars`. The spread is 2 × 1.5% / ⁴√1e8 = 3 bp, so the ask is 100.02. */
function afterHistory(bars, orders, costs = 'us-retail') {
  return trade(marketOf({ X: [...Array(20).fill(100), ...bars] }), orders, {
    costs,
    cash: 1e8,
    start: isoDate(day(20)),
  });
}

describe('market orders', () => {
  it('fill whole at the open with a commission alone, and are marked at the close', async () => {
    const run = await trade(
      marketOf({
        X: [
          [10, 12, 9, 11],
          [13, 14, 12, 12],
        ],
      }),
      [buy(0, 100), sell(1, 40)],
      { costs: { commissionBps: 10 }, cash: 2000 },
    );
    expect(fillsOf(run)).toEqual([
      [0, 'buy', 100, 10],
      [1, 'sell', 40, 13],
    ]);
    expect(run.result).toMatchObject({
      finalCash: 1518.48,
      finalEquity: 2238.48,
      costs: { fees: 1.52, spread: 0, depth: 0, impact: 0 },
    });
  });

  it('pay half of a stated spread each way', async () => {
    const run = await trade(marketOf({ X: [100] }), [buy(0, 100), sell(0, 100)], {
      costs: { spreadBps: 10 },
    });
    expect(fillsOf(run)).toEqual([
      [0, 'buy', 100, 100.05],
      [0, 'sell', 100, 99.95],
    ]);
    expect(run.result).toMatchObject({ finalEquity: 99_990, costs: { spread: 10 } });
  });

  it('find gone what an earlier order of the step took, and a new book at the next', async () => {
    const { result } = await afterHistory([100, 100], [buy(0, 200), buy(0, 200), buy(1, 1)]);
    const [first, second, nextDay] = result.fills;
    expect(second.price).toBeGreaterThan(first.price);
    expect(nextDay.price).toBe(100.02);
  });

  it('follow the square-root law past the book', async () => {
    const [{ book }] = (await afterHistory([100], [buy(0, 1)])).of('fill');
    const shown = book.asks.reduce((sum, { size }) => sum + size, 0);
    const { result } = await afterHistory([100], [buy(0, shown), buy(0, 10_000)]);
    // At the least volatility: 2/3 × 1.5% × √(10,000 / 1,000,000) of $1,000,000.
    expect(result.costs.impact).toBe(1000);
  });

  it('leave size past the participation cap unfilled', async () => {
    const run = await afterHistory([100], [buy(0, 150_000)]);
    expect(run.result.fills[0].quantity).toBe(100_000);
    expect(run.of('dropped')).toMatchObject([{ quantity: 50_000, cause: 'liquidity' }]);
  });

  it('meet the default liquidity, flagged, when there is no history or no volume', async () => {
    const first = await trade(marketOf({ X: [100] }), [buy(0, 10)], { costs: 'us-retail' });
    const volumeless = await trade(marketOf({ X: Array(4).fill([100, 100, 100, 100, 0]) }), [buy(3, 10)], {
      costs: 'us-retail',
    });
    const modelled = await afterHistory([100], [buy(0, 10)]);
    expect([first, volumeless, modelled].map(({ of }) => of('fill')[0].book.assumed)).toEqual([
      true,
      true,
      false,
    ]);
  });
});

describe('limit orders', () => {
  it('fill only when a later price trades through, not when it touches', async () => {
    const run = await trade(
      marketOf({
        X: [
          [100, 101, 98, 100],
          [100, 101, 97.99, 100],
        ],
      }),
      [buy(0, 10, limit(98))],
    );
    expect(fillsOf(run)).toEqual([[1, 'buy', 10, 98]]);
  });

  it('get the open when it gaps past them', async () => {
    expect(
      fillsOf(await trade(marketOf({ X: [100, 120] }), [buy(0, 10), sell(0, 10, limit(105))]))[1],
    ).toEqual([1, 'sell', 10, 120]);
  });

  it("share a cap on the bar's volume while they rest", async () => {
    const orders = [buy(0, 70, limit(95)), buy(0, 70, limit(95))];
    const run = await afterHistory(
      [
        [100, 100, 90, 100, 1000],
        [100, 100, 90, 100, 1000],
      ],
      orders,
    );
    expect(fillsOf(run)).toEqual([
      [0, 'buy', 70, 95],
      [0, 'buy', 30, 95],
      [1, 'buy', 40, 95],
    ]);
  });

  it('cross the book up to their limit, and the rest waits', async () => {
    const run = await afterHistory(
      [
        [100, 101, 100, 101, 0],
        [101, 101, 99, 100],
      ],
      [buy(0, 1000, limit(100.03))],
    );
    const [crossed, rested] = run.of('fill');
    const [best, next] = crossed.book.asks;
    expect([best.price, next.price]).toEqual([100.02, 100.03]);
    expect(crossed).toMatchObject({ via: 'book', quantity: best.size + next.size });
    expect(rested).toMatchObject({
      via: 'resting',
      step: 1,
      price: 100.03,
      quantity: 1000 - crossed.quantity,
    });
  });

  it('report one fill for the step when they cross and then rest', async () => {
    const run = await afterHistory([[100, 101, 99, 100]], [buy(0, 1000, limit(100.03))]);
    expect(run.of('fill')).toHaveLength(2);
    expect(run.result.fills).toMatchObject([{ quantity: 1000 }]);
  });

  it('never fill at a far-off limit just because the cap stopped them', async () => {
    const run = await afterHistory([[100, 101, 99, 100, 5e6]], [buy(0, 150_000, limit(200))]);
    expect(run.of('fill')).toMatchObject([{ via: 'book', quantity: 100_000 }]);
  });

  it('do not dodge the book by sitting just beyond an open that never comes back', async () => {
    const run = await afterHistory([[100, 105, 100, 105]], [buy(0, 10_000, limit(100.0001))]);
    expect(run.of('fill')).toEqual([]);
  });

  it("meet the book after a gap, for at most a share of the bar's volume", async () => {
    const run = await afterHistory([100, [90, 90, 90, 90, 50_000]], [buy(0, 9000, limit(95))]);
    const [fill] = run.of('fill');
    expect(run.of('fill')).toMatchObject([{ via: 'gap', step: 1, quote: 90, quantity: 5000 }]);
    expect(Math.min(fill.spread, fill.depth, fill.impact)).toBeGreaterThan(0);
  });

  it('that the open has gapped go before a stop that the bar reaches later', async () => {
    const orders = [buy(0, 10), sell(0, 10, stop(90)), sell(0, 10, limit(110))];
    expect(fillsOf(await trade(marketOf({ X: [100, [115, 115, 89, 100]] }), orders)).slice(1)).toEqual([
      [1, 'sell', 10, 115],
    ]);
  });

  it('hold back their cash until they are cancelled', async () => {
    const orders = [buy(0, 10, limit(90)), buy(0, 2), { step: 1, action: 'cancel', order_id: 1 }, buy(1, 10)];
    const run = await trade(marketOf({ X: [100, 100] }), orders, { cash: 1000 });
    expect(run.result.rejections).toEqual([
      {
        step: 0,
        cause: 'cash',
        message: 'Buying 2 X needs $200.00 with costs, but buying power is $100.00, enough for 1.',
      },
    ]);
    expect(fillsOf(run)).toEqual([[1, 'buy', 10, 100]]);
  });
});

describe('stop orders', () => {
  it('fill at their price when the bar reaches it', async () => {
    expect(
      fillsOf(await trade(marketOf({ X: [100, [99, 99, 95, 97]] }), [buy(0, 10), sell(0, 10, stop(95))]))[1],
    ).toEqual([1, 'sell', 10, 95]);
  });

  it('fill from the open when they are gapped', async () => {
    expect(fillsOf(await trade(marketOf({ X: [100, 200] }), [buy(0, 10, stop(105))]))).toEqual([
      [1, 'buy', 10, 200],
    ]);
  });

  it('are cut down to the cash when a gap makes them dearer', async () => {
    const run = await trade(marketOf({ X: [100, 200] }), [buy(0, 10, stop(105))], { cash: 1050 });
    expect(fillsOf(run)).toEqual([[1, 'buy', 5, 200]]);
    expect(run.of('dropped')).toMatchObject([{ quantity: 5, cause: 'cash' }]);
  });

  it('go before a profit target that the same bar reaches, which then lapses', async () => {
    const run = await trade(marketOf({ X: [100, [100, 120, 80, 100]] }), [
      buy(0, 10),
      sell(0, 10, limit(110)),
      sell(0, 10, stop(90)),
    ]);
    expect(fillsOf(run).slice(1)).toEqual([[1, 'sell', 10, 90]]);
    expect(run.of('dropped')).toMatchObject([{ orderId: 2, cause: 'shares' }]);
  });
});

describe('rejections', () => {
  it.each([
    [buy(0, 1001), 'cash', /needs \$100,100.00.*enough for 1,000/],
    [sell(0, 1), 'shares', /holds 0/],
    [buy(0, 1.5), 'invalid', /multiple of 1, not 1.5/],
    [buy(0, 1, { symbol: 'Z' }), 'invalid', /Z is not trading. Trading now: X\./],
    [buy(0, 1, { symbol: 'LATE' }), 'invalid', /LATE is not trading/],
    [{ step: 0, action: 'cancel', order_id: 7 }, 'invalid', /no open order 7/],
    [buy(0, 1e300), 'cash', /enough for 1,000/],
  ])('%j is logged with its cause and changes nothing', async (order, cause, message) => {
    const run = await trade(marketOf({ X: [100, 100], LATE: [null, 5] }), [order]);
    expect(run.log.events).toMatchObject([
      { type: 'rejected', cause, message: expect.stringMatching(message) },
    ]);
    expect(run.result.finalCash).toBe(100_000);
  });
});

describe('splits and dividends', () => {
  it('pay cash for a fraction of a share, and restate open orders', async () => {
    const market = marketOf({ X: [90, 60, [60, 81, 60, 60]] }, { X: [{ bar: 1, split: 1.5 }] });
    const run = await trade(market, [buy(0, 5), sell(0, 4, limit(120))], { cash: 450 });
    expect(run.of('split')).toMatchObject([{ position: 7, cash: 3000 }]);
    expect(run.log.equity.slice(0, 2)).toEqual([45_000, 45_000]);
    expect(fillsOf(run)[1]).toEqual([2, 'sell', 6, 80]);
  });

  it("pay those who held overnight, and not the ex-date's buyers", async () => {
    const run = await trade(marketOf({ X: [100, 97] }, { X: [{ bar: 1, dividend: 3 }] }), [
      buy(0, 10),
      buy(1, 10),
    ]);
    expect(run.of('dividend')).toMatchObject([{ cash: 3000 }]);
    expect(run.result.finalEquity).toBe(100_000);
  });

  it('keep a symbol that stops trading at its last close', async () => {
    const run = await trade(marketOf({ X: [[100, 110, 100, 110], null], Y: [1, 1] }), [buy(0, 10)]);
    expect(run.log.equity).toEqual([10_010_000, 10_010_000]);
  });
});
