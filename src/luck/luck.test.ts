import { describe, expect, test } from 'vitest';
import { momentum, randomTrader } from '../agents/scripted/signals';
import { costTotals } from '../evaluation/figures';
import { keyedRandom } from '../market/random';
import { builtIn, marketOf } from '../testing/markets';
import { buy, LLM, limit, play, sell, trade } from '../testing/play';
import { Crowd } from './crowd';
import { crowdSize, luckOf } from './luck';
import { playRandomCrowd } from './random-crowd';

const tech = builtIn('us-tech');
const CRASH = { start: '2008-09-02', end: '2008-10-31' };

const place = (dataset, { setup, log }, most = 100) =>
  luckOf({ setup, calendar: dataset.calendar }, log, dataset, { most });

/** Bars that share a market move, and open at the close before. */
function wander(symbols, bars) {
  const random = keyedRandom(7, 'test', '', 0);
  const market = Array.from({ length: bars }, () => (random() - 0.5) * 0.05);
  const rowsOf = () => {
    let close = 100;
    return market.map((move) => {
      const open = close;
      close *= 1 + move + (random() - 0.5) * 0.02;
      return [open, Math.max(open, close), Math.min(open, close), close];
    });
  };
  return Object.fromEntries(symbols.map((symbol) => [symbol, rowsOf()]));
}

/** The orders that hold `shares(symbol, step)`, sales first. */
function holding(rows, shares) {
  const orders = Object.entries(rows).flatMap(([symbol, bars]) =>
    bars.flatMap((_, step) => {
      const change = shares(symbol, step) - (step > 0 ? shares(symbol, step - 1) : 0);
      return change === 0 ? [] : (change > 0 ? buy : sell)(step, Math.abs(change), { symbol });
    }),
  );
  return orders.sort((a, b) => a.step - b.step || b.action.localeCompare(a.action));
}

const moveOf = ([open, , , close]) => close / open - 1;

function expectMatch({ own, crowd }) {
  expect(Math.abs(crowd.exposure / own.exposure - 1)).toBeLessThan(0.05);
  expect(Math.abs(crowd.turnover / own.turnover - 1)).toBeLessThan(0.1);
}

describe('the crowd', () => {
  test.each([
    ['U.S. costs and outages', { disturbances: { halts: 0.1, maintenance: 0.05, timeouts: 0.1 } }],
    ['a thin book, T+1 and price limits', { venue: 'cn-a-shares', cash: 5e9, costs: 'cn-retail' }],
  ])('ends each member as its own run does, under %s', async (_, terms) => {
    const runs = [];
    for (const kind of ['random', 'momentum'])
      runs.push(await play(tech, { ...CRASH, ...terms, agent: { kind } }));
    const crowd = new Crowd(runs[0].setup, tech, [randomTrader(1), momentum()]);
    for (const _step of runs[0].log.time) crowd.step();
    for (const [index, { log, result }] of runs.entries()) {
      const { equity, costs, exposure, turnover } = crowd.members[index];
      expect(costs).toBeGreaterThan(0);
      expect([equity, costs]).toEqual([log.equity.at(-1), costTotals(log.events).total]);
      expect(exposure).toBeCloseTo(result.metrics.exposure, 12);
      expect(turnover).toBeCloseTo(result.metrics.turnover, 12);
    }
  });
});

describe('a crowd of random weights', () => {
  const spec = { ...CRASH, agent: { kind: 'random-weights' } };

  test('ends as each trader does in a run of its own', async () => {
    const runs = await Promise.all(
      [0, 1, 2].map((trader) => play(tech, { ...spec, agent: { ...spec.agent, trader } })),
    );
    const equities = runs.map(({ result }) => result.finalEquity);
    expect(new Set(equities).size).toBe(3);
    expect(playRandomCrowd(runs[0].setup, tech, 3)).toEqual(equities);
  });

  test.each([0, 2.5, 1e6, '3'])('refuses %j traders', async (traders) => {
    const { setup } = await play(tech, spec);
    expect(() => playRandomCrowd(setup, tech, traders)).toThrow(`from 1 to 100000 traders, not ${traders}`);
  });

  test('gives each symbol a new weight on one bar in ten, of up to an equal share', async () => {
    const flat = Array(2000).fill(1);
    const market = marketOf({ A: flat, B: flat, C: flat, D: flat });
    const { of } = await play(market, { cash: 400_000, costs: 'none', agent: spec.agent });
    for (const symbol of market.symbols) {
      const held = of('fill').flatMap((fill) => (fill.symbol === symbol ? fill.position : []));
      // 200 with a deviation of 13; the mean of 200 uniform draws has one of 2% of their range.
      expect(Math.abs(held.length - 200)).toBeLessThan(40);
      expect(Math.max(...held)).toBeLessThanOrEqual(100_000);
      expect(Math.abs(held.reduce((sum, shares) => sum + shares) / held.length - 50_000)).toBeLessThan(6000);
    }
  });
});

describe('the percentile', () => {
  // In a crash, a null that is in the market sooner or longer than the run would show at once.
  test.each([
    ['four stocks', undefined],
    ['one stock', ['AAPL']],
  ])('of coin-tossing traders in %s is about uniform', async (_, symbols) => {
    const fifths = [0, 0, 0, 0, 0];
    for (let seed = 1; seed <= 200; seed++) {
      const run = await play(tech, { ...CRASH, symbols, seed, agent: { kind: 'random' } });
      const luck = await place(tech, run, 14);
      if (luck.kind === 'band') fifths[Math.min(4, Math.floor(luck.percentile * 5))]++;
    }
    const expected = fifths.reduce((sum, count) => sum + count) / 5;
    expect(expected).toBeGreaterThan(35);
    // The 1% point of chi-squared with four degrees of freedom.
    expect(fifths.reduce((sum, count) => sum + (count - expected) ** 2 / expected, 0)).toBeLessThan(13.28);
  });

  const one = wander(['X'], 60);
  const many = wander([...'ABCDEFGH'], 60);
  const best = (score) => Object.keys(many).sort((a, b) => score(many[b]) - score(many[a]))[0];
  const rises = (rows, step) => moveOf(rows[step]) > 0;
  test.each([
    ['when to be long', one, (_, step) => (rises(one.X, step) ? 500 : 0)],
    ['when to be short, with leverage', one, (_, step) => (rises(one.X, step) ? 1500 : -1500)],
    [
      'which stock is next',
      many,
      (symbol, step) => (symbol === best((rows) => moveOf(rows[step])) ? 500 : 0),
    ],
    [
      'when to add to stocks that it always holds',
      many,
      (symbol, step) => (rises(many.A, step) ? 80 : 30) + ((symbol.charCodeAt(0) * (step + 3)) % 17),
    ],
  ])('of a trader who knows %s is at the top', async (_, rows, shares) => {
    const dataset = marketOf(rows);
    const terms = { costs: 'us-retail', rules: { shorting: true, maxLeverage: 4 } };
    const luck = await place(dataset, await trade(dataset, holding(rows, shares), terms));
    expect(luck.percentile).toBeGreaterThan(0.98);
    expect(Math.abs(luck.crowd.exposure / luck.own.exposure - 1)).toBeLessThan(0.05);
  });

  test('of a trader who is always wrong is at the bottom', async () => {
    const dataset = marketOf(one);
    const orders = holding(one, (_, step) => (rises(one.X, step) ? 0 : 500));
    expect((await place(dataset, await trade(dataset, orders))).percentile).toBeLessThan(0.02);
  });

  test('counts ties half: holding the better of two stocks beats three in four', async () => {
    const dataset = marketOf({ X: [100, 110, 120], Y: [100, 95, 90] });
    const luck = await place(dataset, await trade(dataset, [buy(0, 1000)], { cash: 100_000 }), 400);
    const losers = luck.returns.filter((value) => value < 0).length;
    expect([luck.returns[0], luck.returns[399]]).toEqual([expect.closeTo(-0.1), expect.closeTo(0.2)]);
    expect(luck.ties).toBe(400 - losers);
    expect(luck.percentile).toBe((losers + luck.ties / 2) / 400);
    expect(luck.percentile).toBeCloseTo(0.75, 1);
  });

  test('is the same every time, and its fan is in order', async () => {
    const run = await play(tech, { ...CRASH, agent: { kind: 'demo' } });
    const luck = await place(tech, run, 30);
    expect(await place(tech, run, 30)).toEqual(luck);
    expect(luck.fan.map(({ time }) => time)).toEqual(run.log.time);
    for (const { returns } of luck.fan) expect(returns).toEqual(returns.toSorted((a, b) => a - b));
    expect(luck.fan.at(-1).returns[2]).toBeCloseTo((luck.returns[14] + luck.returns[15]) / 2, 12);
  });
});

describe('the random traders', () => {
  test.each([
    ['momentum', { agent: { kind: 'momentum' } }],
    ['limit and stop orders', { agent: { kind: 'demo' } }],
    ['lots of 100 and T+1', { agent: { kind: 'random' }, venue: 'cn-a-shares', cash: 1e6 }],
    ['halts', { agent: { kind: 'random' }, disturbances: { halts: 0.05 } }],
  ])("have the run's exposure and turnover, with %s", async (_, spec) => {
    const run = await play(tech, { ...CRASH, ...spec });
    const luck = await place(tech, run, 60);
    expect(luck.own.exposure).toBe(run.result.metrics.exposure);
    expect(luck.own.turnover).toBe(run.result.metrics.turnover);
    expectMatch(luck);
  });

  test('copy small additions without undoing drift', async () => {
    const rows = wander(['X', 'Y', 'Z'], 60);
    const dataset = marketOf(rows);
    const orders = holding(rows, (symbol, step) => ({ X: 400 + step, Y: 200 - step, Z: 0 })[symbol]);
    expectMatch(await place(dataset, await trade(dataset, orders)));
  });

  test('leave out a symbol whose one lot is far beyond the stakes', async () => {
    const dataset = marketOf({ ...wander(['X', 'Y'], 20), DEAR: Array(20).fill(90_000) });
    expectMatch(await place(dataset, await trade(dataset, [buy(2, 200), sell(12, 200)])));
  });

  test('pay the costs: in a flat market, each loses exactly its fees', async () => {
    const dataset = marketOf({ X: Array(30).fill(100) });
    const orders = [buy(3, 500), sell(9, 500), buy(14, 500), sell(20, 500)];
    const luck = await place(
      dataset,
      await trade(dataset, orders, { cash: 100_000, costs: { minimumFee: 5 } }),
    );
    // Four orders at $5.
    for (const value of luck.returns) expect(value).toBeCloseTo(-20 / 100_000, 12);
    expect(luck.crowd.costs).toBeCloseTo(20 / 100_000, 12);
    expect(luck.percentile).toBe(0.5);
  });

  test('make the round trips that no close shows', async () => {
    const dataset = marketOf({ X: Array(20).fill([100, 102, 99, 100]) });
    const orders = [buy(2, 300), sell(2, 300, limit(101)), buy(8, 300), sell(12, 300)];
    expectMatch(await place(dataset, await trade(dataset, orders)));
  });

  test('set out after a warm-up, and flip between long and short as the run does', async () => {
    const dataset = marketOf(wander(['X'], 50));
    const agent = { ...LLM, options: { warmUpBars: 10 } };
    const decide = ({ step }) => ['buy', 'sell', 'sell', 'hold', 'buy', 'sell', 'buy'][step % 7];
    const run = await play(dataset, { benchmark: 'investorbench', start: '2020-01-11', agent }, (call) =>
      JSON.stringify({ investment_decision: decide(call), summary_reason: 'By rote.' }),
    );
    const luck = await place(dataset, run);
    expect(luck.fan.map(({ time }) => time)).toEqual(run.log.time.slice(10));
    expectMatch(luck);
  });
});

describe('there is no band', () => {
  const dataset = marketOf(wander(['X', 'Y'], 20));

  test('for a run that never traded', async () => {
    expect(await place(dataset, await trade(dataset, []))).toEqual({ kind: 'none', cause: 'no-trades' });
  });

  test('for buying and holding everything, by whatever agent', async () => {
    const byOrders = await trade(dataset, [buy(0, 495), buy(0, 490, { symbol: 'Y' })]);
    for (const run of [byOrders, await play(dataset, { agent: { kind: 'buy-and-hold' } })])
      expect(await place(dataset, run)).toEqual({ kind: 'none', cause: 'no-freedom' });
  });

  test('beyond the size at which the crowd has shrunk to a hundred', () => {
    expect(crowdSize(252, 101, 2000)).toBe(1000);
    expect(crowdSize(200_000, 1, 7859)).toBe(100);
    expect(crowdSize(200_000, 20, 7859)).toBe(0);
  });
});
