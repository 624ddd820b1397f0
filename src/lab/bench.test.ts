import { describe, expect, it } from 'vitest';
import { builtIn, day, HOURLY, marketOf } from '../testing/markets';
import { benchReport } from './bench';
import { PARTS } from './bench-parts';
import { benchSetupSchema } from './bench-setup';

const bench = (market, setup) => benchReport(market, benchSetupSchema.parse(setup));

// Three quiet days of a million shares, so a size of 0.001 is 1,000 shares. The order arrives on the fourth.
const QUIET = [100, 100, 100];
const thenTrading = (rows, actions = undefined, more = undefined) =>
  marketOf({ A: [...QUIET, ...rows] }, actions, more);
const FLAT = { at: '2020-01-04', size: 0.001, costs: { spreadBps: 20, perShare: 0.01 } };

describe('the order-book bench', () => {
  it('charges one order its fees and half the spread', () => {
    const { single, quantity } = bench(thenTrading([100, 100, 100, 100, 100]), FLAT);
    expect(quantity).toBe(1000);
    expect(single.averagePrice).toBe(100.1);
    expect(single.money).toEqual({
      fees: 1000,
      spread: 10_000,
      depth: 0,
      impact: 0,
      drift: 0,
      total: 11_000,
    });
    expect(single.bps.total).toBeCloseTo(11, 10);
  });

  it.each([
    ['buy', 100_000],
    ['sell', -100_000],
  ])('charges slices that %s the move since the arrival', (side, drift) => {
    // 500 at 100 and 500 at 102: $1,000 of drift, and $50 + $51 of spread.
    const { sliced } = bench(thenTrading([100, 102]), { ...FLAT, side, slices: 2 });
    expect(sliced.money).toEqual({
      fees: 1000,
      spread: 10_100,
      depth: 0,
      impact: 0,
      drift,
      total: 11_100 + drift,
    });
  });

  it('takes neither a split nor a dividend for drift', () => {
    const market = thenTrading([100, 49, 49], { A: [{ bar: 4, split: 2, dividend: 1 }] });
    const { sliced, limit } = bench(market, { ...FLAT, slices: 2, wait: 2, limitBps: 500 });
    expect([sliced.filled, sliced.money.drift, limit.filled, limit.money.drift]).toEqual([1000, 0, 1000, 0]);
  });

  it('fills a limit order when the price trades through it', () => {
    const { limit, limitPrice } = bench(thenTrading([100, [100, 100, 98, 100], 100, 100]), {
      ...FLAT,
      limitBps: 100,
    });
    expect(limitPrice).toBe(99);
    expect(limit.atLimit).toMatchObject({ filled: 1000, averagePrice: 99, firstTime: day(4) });
    expect([limit.rest.filled, limit.money.total]).toEqual([0, 1000 - 100_000]);
  });

  it('sends what a limit order missed to market at the end of the wait', () => {
    const { limit } = bench(thenTrading([100, 101, 105, 90]), { ...FLAT, limitBps: 100, wait: 2 });
    expect(limit.atLimit.filled).toBe(0);
    expect(limit.rest).toMatchObject({ filled: 1000, averagePrice: 105.105, time: day(5) });
    expect(limit.money).toMatchObject({ drift: 500_000, spread: 10_500, total: 511_500 });
  });

  it('empties one level a frame, then pays the square-root law', () => {
    const { frames, order, book } = bench(thenTrading([100]), { at: '2020-01-04', size: 0.01 });
    let [shares, paid] = [0, 0];
    book.asks.forEach(({ price, size }, level) => {
      shares += size;
      paid += price * size;
      expect(frames[level + 1].filled).toBe(shares);
      expect(frames[level + 1].averagePrice).toBeCloseTo(paid / shares, 8);
      expect(frames[level + 1].money.impact).toBe(0);
    });
    // At the least volatility, 1.5%: two thirds of 100 × 0.015 × √(x / 1,000,000) on each of x shares.
    const past = 10_000 - shares;
    expect(order).toMatchObject({ levels: 5, pastBook: past });
    expect(Math.abs(order.money.impact - 100 * past * Math.sqrt(past / 1e6))).toBeLessThanOrEqual(1);
  });

  it.each([
    {},
    { side: 'sell', size: 0.15 },
    { kind: 'limit', limitBps: -8, symbol: 'IBM' },
    { costs: 'none', at: '2005-02-25' },
  ])('adds up on real bars, with %j', (setup) => {
    const report = bench(builtIn('us-tech'), { ...setup, slices: 1 });
    const { frames, order, single, sliced, limit, average, quote, side } = report;
    expect(order.filled).toBeGreaterThan(0);
    expect(order).toMatchObject(frames.at(-1));
    expect(sliced).toEqual({ ...single, slices: 1 });
    expect(average.sliced).toEqual(average.single);
    expect(limit.atLimit.money.total + limit.rest.money.total).toBe(limit.money.total);
    for (const { money, averagePrice, filled } of [...frames.slice(1), single]) {
      expect(PARTS.reduce((sum, part) => sum + money[part], 0)).toBe(money.total);
      const slippage = (side === 'buy' ? 100 : -100) * (averagePrice - quote) * filled;
      expect(Math.abs(money.total - money.fees - slippage)).toBeLessThan(1.5);
    }
  });

  it('shows, on average, that slicing cuts impact and takes on drift', () => {
    const { single, sliced, moments } = bench(builtIn('us-tech'), { size: 0.02 }).average;
    expect(moments).toBe(200);
    expect(sliced.bps.impact).toBeLessThan(single.bps.impact / 2);
    expect(single.bps.drift).toBe(0);
    expect(sliced.deviationBps).toBeGreaterThan(5 * single.deviationBps);
  });

  it('keeps to lots and price limits, and sells under T+1', () => {
    const market = thenTrading([110, 110], {}, { venue: 'cn-a-shares' });
    const buying = bench(market, { at: '2020-01-04', size: 0.00123, limitBps: -500 });
    expect(buying).toMatchObject({ quantity: 1200, limitPrice: 110, single: { filled: 0 } });
    expect(buying.notes[0]).toBe('A is at its upper price limit of 110.00, so nobody is selling.');
    expect(bench(market, { at: '2020-01-04', size: 0.00123, side: 'sell' }).sliced.filled).toBe(1200);
  });

  it('starts at any bar of a day, in fractions of a coin', () => {
    const times = [0, 1, 2, 3, 4].map((hour) => `2020-01-01T0${hour}:00:00Z`);
    const rows = [100, 100, 100, 200, 200].map((price) => [price, price, price, price, 10]);
    const market = marketOf({ A: rows }, {}, { times, calendar: HOURLY, venue: 'crypto-spot' });
    const report = bench(market, { at: times[3], size: 0.001, slices: 2 });
    expect(report).toMatchObject({ quote: 200, quantity: 0.24, sliced: { filled: 0.24 } });
  });

  it('says what the cap and the edges of the data do', () => {
    const { notes, sliced, limit, average } = bench(thenTrading([100]), { at: '2020-01-04', size: 0.2 });
    expect(notes).toEqual([
      'The market takes 100,000 of 200,000 shares in one bar. Costs count only what trades.',
      'The data ends with this bar, which cuts the comparisons short.',
    ]);
    expect([sliced.slices, limit.wait, average]).toEqual([1, 0, null]);
    expect(bench(thenTrading([100]), { at: '2020-01-01' }).notes.at(-1)).toMatch(/too little history/);
    for (const at of ['2019-12-31', '2020-01-05'])
      expect(() => bench(thenTrading([100]), { at })).toThrow(
        `A has no bar at ${at}. Its bars run from 2020-01-01 to 2020-01-04.`,
      );
  });
});
