import { describe, expect, it } from 'vitest';
import { HOURLY, marketOf } from '../testing/markets';
import { brieflyFilled, buy, LLM, limit, play, refused, sell, stop, trade } from '../testing/play';

describe('China A-shares', () => {
  const CN = { venue: 'cn-a-shares' };

  it('trade in lots of 100', async () => {
    const run = await trade(
      marketOf({ X: [10, 10] }),
      [buy(0, 150), buy(0, 200), sell(1, 50), sell(1, 100)],
      CN,
    );
    expect(brieflyFilled(run)).toEqual([
      [0, 'buy', 200, 10],
      [1, 'sell', 100, 10],
    ]);
    expect(run.result.rejections[0].message).toMatch(/multiple of 100, not 150/);
  });

  it('sell the odd lot of a bonus issue only all at once', async () => {
    const market = marketOf({ X: [13, 10] }, { X: [{ bar: 1, split: 1.3 }] });
    const run = await trade(market, [buy(0, 100), sell(1, 20), sell(1, 30), sell(1, 100)], CN);
    expect(brieflyFilled(run).slice(1)).toEqual([
      [1, 'sell', 30, 10],
      [1, 'sell', 100, 10],
    ]);
    expect(refused(run)).toEqual([[1, 'invalid']]);
  });

  it('pay the least commission, the transfer fee both ways and stamp duty on sales', async () => {
    const run = await trade(marketOf({ X: [10, 50] }), [buy(0, 1000), sell(1, 1000)], {
      ...CN,
      costs: 'cn-fees-only',
    });
    // ¥10,000: ¥5 for ¥2.50, and ¥0.10. ¥50,000: ¥12.50, ¥25 and ¥0.50.
    expect(run.of('fill').map(({ commission, tax }) => [commission, tax])).toEqual([
      [500, 10],
      [1250, 2550],
    ]);
    expect(run.result).toMatchObject({ currency: 'CNY', finalCash: 139_956.9 });
  });

  it("count T+1 by Shanghai's date, not by bars or by UTC", async () => {
    const times = [
      '2024-01-02T01:30Z',
      '2024-01-02T06:00Z',
      '2024-01-02T15:00Z',
      '2024-01-02T16:00Z',
      '2024-01-03T01:30Z',
    ];
    const market = marketOf({ X: Array(5).fill(10) }, {}, { times, calendar: HOURLY });
    const orders = [
      buy(0, 100),
      sell(0, 100),
      sell(1, 100),
      sell(2, 100),
      buy(3, 200),
      sell(3, 200),
      sell(3, 100),
      sell(4, 100),
    ];
    const run = await trade(market, orders, CN);
    expect(brieflyFilled(run).filter(([, side]) => side === 'sell')).toEqual([[3, 'sell', 100, 10]]);
    expect(run.result.rejections.map(({ step }) => step)).toEqual([0, 1, 2, 3, 4]);
    expect(run.result.rejections[3].message).toMatch(/200 were bought today.*T\+1.*100 can be sold now/);
  });

  it("keep a stop on today's shares waiting until tomorrow", async () => {
    const run = await trade(
      marketOf({ X: [[10, 10, 9.2, 9.3], 9.1] }),
      [buy(0, 100), sell(0, 100, stop(9.5))],
      CN,
    );
    expect(brieflyFilled(run)[1]).toEqual([1, 'sell', 100, 9.1]);
  });

  it('refuse a purchase at the upper limit and a sale at the lower, rounded half up', async () => {
    // 10.05 × 1.1 = 11.055, and 11.06 × 0.9 = 9.954.
    const market = marketOf({ X: [10.05, 11.06, 9.95] });
    const run = await trade(
      market,
      [buy(0, 200), buy(1, 100), sell(1, 100), sell(2, 100), buy(2, 100), buy(2, 100, limit(9.9))],
      CN,
    );
    expect(brieflyFilled(run).slice(1)).toEqual([
      [1, 'sell', 100, 11.06],
      [2, 'buy', 100, 9.95],
    ]);
    expect(run.result.rejections.map(({ message }) => message)).toEqual([
      'X is at its upper price limit of 11.06, so nobody is selling.',
      'X is at its lower price limit of 9.95, so nobody is buying.',
      "Today's price limits for X are 9.95 to 12.17.",
    ]);
  });

  it("measure the limits from the previous day's close, after a dividend", async () => {
    const times = ['2024-01-02T06:00Z', '2024-01-03T01:30Z', '2024-01-03T02:30Z'];
    const market = marketOf(
      { X: [11, 10.5, 11] },
      { X: [{ bar: 1, dividend: 1 }] },
      { times, calendar: HOURLY },
    );
    expect(refused(await trade(market, [buy(1, 100), buy(2, 100)], CN))).toEqual([[2, 'rule']]);
  });

  it.each([
    ['600519.SH', '2024-01-02', 11],
    ['688981.SH', '2024-01-02', 12],
    ['sz300750', '2020-08-21', 11],
    ['300750', '2020-08-24', 12],
    ['830799.BJ', '2024-01-02', 13],
  ])('give %s on %s its own board', async (symbol, date, upper) => {
    const at = (price) =>
      trade(
        marketOf({ [symbol]: [10, price] }, {}, { times: ['2020-08-20', date] }),
        [buy(1, 100, { symbol })],
        CN,
      );
    expect(refused(await at(upper))).toEqual([[1, 'rule']]);
    expect(refused(await at(upper - 0.01))).toEqual([]);
  });

  it('trap a stop while the price is locked down', async () => {
    const run = await trade(marketOf({ X: [10, 9, 8.1, 7.5] }), [buy(0, 100), sell(0, 100, stop(9.5))], CN);
    expect(brieflyFilled(run)[1]).toEqual([3, 'sell', 100, 7.5]);
  });

  it('let no large order walk the book past the limit', async () => {
    const market = marketOf({ X: [...Array(21).fill(10), 10.97] });
    const [fill] = (await trade(market, [buy(21, 100_000)], { ...CN, costs: 'cn-retail', cash: 1e7 })).of(
      'fill',
    );
    expect(fill.quantity).toBeLessThan(100_000);
    expect(fill.price).toBeLessThanOrEqual(11);
  });

  it('tell the model the rules, in yuan and in Beijing time', async () => {
    const market = marketOf(
      { X: [10, 10] },
      {},
      { times: ['2024-01-02T01:30Z', '2024-01-03T01:30Z'], calendar: HOURLY },
    );
    const { calls } = await play(market, { ...CN, agent: LLM }, () => '[]');
    const [system, user] = calls[1].messages.map(({ content }) => content);
    expect(system).toMatch(/started with ¥100,000.*multiple of 100 shares.*T\+1.*at least ¥5 an order/s);
    expect(user).toMatch(/2024-01-03T09:30\+08:00.*price limits: 9 to 11.*Cash ¥100,000.00/s);
    expect(system + user).not.toContain('$');
  });
});

describe('crypto spot', () => {
  const SPOT = { venue: 'crypto-spot' };

  it('trades fractions, with fees finer than a cent', async () => {
    const run = await trade(marketOf({ X: [43_210.5] }), [buy(0, 0.001234)], {
      ...SPOT,
      cash: 100,
      costs: { commissionBps: 10 },
    });
    // 53.321757, and 0.053322 on it.
    expect(run.result.finalCash).toBe(46.624921);
  });

  it('leaves no dust when fractions add up to the position', async () => {
    const run = await trade(
      marketOf({ X: [10] }),
      [buy(0, 0.1), buy(0, 0.2), sell(0, 0.3), buy(0, 1e-9), sell(0, 0.1)],
      SPOT,
    );
    expect(run.of('fill').map(({ position }) => position)).toEqual([0.1, 0.3, 0]);
    expect(refused(run)).toEqual([
      [0, 'invalid'],
      [0, 'shares'],
    ]);
  });

  it.each([0.00001234, 0.37, 61_234.5])(
    'spends nearly all its cash on a coin priced at %d',
    async (price) => {
      const market = marketOf({ X: Array(3).fill([price, price, price, price, 1e9 / price]) });
      const { result } = await play(market, { ...SPOT, agent: { kind: 'buy-and-hold' } });
      expect(result.finalCash).toBeGreaterThanOrEqual(0);
      expect(result.finalCash).toBeLessThan(0.01);
      // Binance's 0.1%, and a few basis points of book.
      expect(result.finalEquity).toBeGreaterThan(99_800);
      expect(result.finalEquity).toBeLessThan(99_901);
    },
  );

  it('refuses cash too large to count exactly', () =>
    expect(trade(marketOf({ X: [1] }), [], { ...SPOT, cash: 1e10 })).rejects.toThrow(
      /at most \$1,000,000,000/,
    ));
});

describe('opening hours', () => {
  // Friday 09:00, 15:00 and 16:00 in New York, Saturday, then 08:00 and 09:00 on the Monday after the clocks change.
  const times = [
    '2024-03-08T14:00Z',
    '2024-03-08T20:00Z',
    '2024-03-08T21:00Z',
    '2024-03-09T15:00Z',
    '2024-03-11T12:00Z',
    '2024-03-11T13:00Z',
  ];
  const market = marketOf({ X: Array(6).fill(10) }, {}, { times, calendar: HOURLY });
  const traded = async (spec) =>
    (
      await trade(
        market,
        times.map((_, step) => buy(step, 1)),
        spec,
      )
    ).result.fills.map(({ step }) => step);

  it('follow the bars, unless the run keeps to regular hours', async () => {
    expect(await traded({})).toEqual([0, 1, 2, 3, 4, 5]);
    expect(await traded({ rules: { regularHours: true } })).toEqual([0, 1, 5]);
    expect(await traded({ venue: 'crypto-spot', rules: { regularHours: true } })).toHaveLength(6);
  });
});

describe('ticks', () => {
  it('move a limit to the side that keeps it, where there is a book', async () => {
    const orders = [buy(0, 1), buy(0, 1, limit(95.128)), sell(0, 1, limit(105.121))];
    const run = await trade(marketOf({ X: [100] }), orders, { costs: 'us-retail' });
    expect(run.of('order').map(({ order }) => order.price)).toEqual([undefined, 95.12, 105.13]);
  });
});

describe('a symbol that falls silent for 30 days', () => {
  it('is paid out at its last close, and its orders end', async () => {
    const market = marketOf({ X: [10, 12], Y: Array(34).fill(5) });
    const run = await trade(market, [buy(0, 100), sell(0, 100, limit(50))], { cash: 1000 });
    expect(run.of('delisting')).toMatchObject([{ step: 32, cash: 120_000, position: 0 }]);
    expect(run.of('dropped')).toMatchObject([{ step: 32, cause: 'delisting' }]);
    expect(run.result).toMatchObject({
      finalCash: 1200,
      finalEquity: 1200,
      metrics: { trades: 1, winRate: 1 },
    });
  });
});
