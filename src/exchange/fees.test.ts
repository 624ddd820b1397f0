import { describe, expect, it } from 'vitest';
import { marketOf } from '../testing/markets';
import { buy, limit, sell, trade } from '../testing/play';
import { resolveCosts } from './costs';
import { roundMoney } from './money';

const feesOf = async (prices, orders, costs) => {
  const { of } = await trade(marketOf({ X: prices }), orders, { costs, cash: 1e8 });
  return of('fill').map(({ commission, tax }) => [commission, tax]);
};

describe('fees', () => {
  // The examples of Interactive Brokers' fixed plan.
  it.each([
    [100, 25, 100],
    [1000, 25, 500],
    [1000, 0.25, 250],
  ])('%d shares at $%d cost %d cents', async (quantity, price, cents) => {
    expect(await feesOf([price], [buy(0, quantity)], 'us-fees-only')).toEqual([[cents, 0]]);
  });

  it('taxes sales only: $20.60 a million, and $0.000195 a share up to $9.79', async () => {
    const orders = [buy(0, 110_000), sell(0, 10_000), sell(0, 100_000)];
    expect(await feesOf([100], orders, 'us-fees-only')).toEqual([
      [55_000, 0],
      [5000, 2060 + 195],
      [50_000, 20_600 + 979],
    ]);
  });

  it('has rates for purchases, sales and resting orders', async () => {
    const costs = { commissionBps: 10, sellCommissionBps: 20, makerBps: 2 };
    const orders = [buy(0, 100), sell(0, 100), buy(0, 100, limit(50))];
    expect(await feesOf([[100, 100, 49, 100]], orders, costs)).toEqual([
      [1000, 0],
      [2000, 0],
      [100, 0],
    ]);
  });

  it('charges the minimum once for an order that fills over several bars', async () => {
    const bar = [100, 100, 90, 100, 500];
    const costs = { perShare: 0.01, minimumFee: 1, participationCap: 0.1 };
    expect(await feesOf([bar, bar, bar], [buy(0, 150, limit(95))], costs)).toEqual([
      [100, 0],
      [0, 0],
      [50, 0],
    ]);
  });

  it('rounds half a cent up, though binary has it just under', () => {
    expect([roundMoney(1.005 * 100), roundMoney(-1.005 * 100), roundMoney(-0.4)]).toEqual([101, -101, 0]);
  });
});

describe('naming costs', () => {
  it('charges only what is named, or lays it over a preset', () => {
    expect(resolveCosts({ commissionBps: 10 })).toEqual({ ...resolveCosts('none'), commissionBps: 10 });
    expect(resolveCosts({ preset: 'us-retail', perShare: 0 })).toEqual({
      ...resolveCosts('us-retail'),
      perShare: 0,
    });
  });

  it.each([
    ['cheap', /Unknown cost preset "cheap".*us-retail/],
    ['constructor', /Unknown cost preset/],
    [{ comissionBps: 1 }, /comissionBps/],
    [{ commissionBps: -1 }, /commissionBps/],
  ])('refuses %j', (costs, message) => {
    expect(() => resolveCosts(costs)).toThrow(message);
  });
});
