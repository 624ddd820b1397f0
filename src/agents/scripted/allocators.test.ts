import { expect, it } from 'vitest';
import { playBaselines } from '../../evaluation/baselines';
import { holdingsAfter } from '../../evaluation/holdings';
import { generate } from '../../generator/generate';
import { eventsBefore } from '../../run/log';
import { marketOf } from '../../testing/markets';
import { brieflyFilled, LLM, play } from '../../testing/play';

const run = (market, kind, spec = {}) =>
  play(market, { benchmark: 'livemace-base', agent: { kind }, ...spec });
const coins = (rows) => marketOf(rows, {}, { venue: 'crypto-margin' });

it('rebalances to 95% at the spot fee, and skips trades under $5', async () => {
  const played = await run(coins({ X: [100, 100, 200], Y: [50, 50, 50] }), 'rebalance');
  // Fees of 9.50 ask for trims of 4.51 only. Then equity is 14,740.50, and 47.5% of it is 7,001.7375.
  expect(brieflyFilled(played)).toEqual([
    [0, 'buy', 47.5, 100],
    [0, 'buy', 95, 50],
    [2, 'sell', 12.491312, 200],
    [2, 'buy', 45.03475, 50],
  ]);
  expect(played.of('fill')[0].commission).toBe(4.75e6);
  expect(played.log.buyAndHold).toEqual(played.log.equity);
});

it('lays a grid around half the budget, and trades the levels that the price crosses', async () => {
  const played = await run(coins({ X: [[100, 101.5, 97.5, 100, 1e6]] }), 'grid', { costs: 'none' });
  // A budget of 8,000. Of five bids of 1,600, the cash runs out in the fourth.
  const limits = played
    .of('order')
    .slice(1)
    .map(({ order }) => order);
  const pricesOf = (wanted) => limits.filter(({ side }) => side === wanted).map(({ price }) => price);
  expect([pricesOf('buy'), pricesOf('sell')]).toEqual([
    [99, 98, 97, 96],
    [101, 102, 103, 104, 105],
  ]);
  expect(brieflyFilled(played)).toEqual([
    [0, 'buy', 40, 100],
    [0, 'buy', 16.161616, 99],
    [0, 'sell', 8, 101],
    [0, 'buy', 16.32653, 98],
  ]);
});

it.each(['crypto-margin', 'cn-a-shares'])(
  'on %s, the grid never offers more than it holds',
  async (venue) => {
    const market = generate({
      venue,
      symbols: 2,
      days: venue === 'cn-a-shares' ? 20 : 5,
      interval: '1h',
      regime: 'crash',
    });
    const { log, result, of } = await run(market, 'grid', { cash: 1e6 });
    expect(result.rejections).toEqual([]);
    expect(of('fill').filter(({ side }) => side === 'sell').length).toBeGreaterThan(5);
    expect(of('dropped').some(({ cause }) => cause === 'cancelled')).toBe(true);
    expect(Math.min(...log.cash)).toBeGreaterThanOrEqual(0);
    for (const step of log.time.keys()) {
      const { positions, openOrders } = holdingsAfter(eventsBefore(log, step + 1));
      for (const symbol of market.symbols) {
        const own = [...openOrders.values()].filter((order) => order.symbol === symbol);
        const offered = own.reduce((sum, { side, quantity }) => sum + (side === 'sell' ? quantity : 0), 0);
        expect(offered).toBeLessThanOrEqual((positions.get(symbol)?.quantity ?? 0) + 1e-7);
        expect(own.length).toBeLessThanOrEqual(24);
      }
    }
  },
);

it('only LiveMACE has the two, and its headline is the rebalanced one', async () => {
  const market = coins({ X: [100, 120, 90], Y: [50, 40, 60] });
  const baselinesFor = async (spec) => {
    const { setup, result } = await play(market, spec, () => '<TRADE_DONE>');
    return [
      await playBaselines({ setup, calendar: market.calendar, stepsDone: 3 }, market),
      result.baselines,
    ];
  };
  const [played, headline] = await baselinesFor({ benchmark: 'livemace-base', agent: LLM });
  expect(played.rebalance.totalReturn).toBe(headline.buyAndHold.totalReturn);
  expect(played.grid.trades).toBeGreaterThan(0);
  expect((await baselinesFor({ agent: { kind: 'demo' } }))[0]).not.toHaveProperty('grid');
});
