import { describe, expect, it } from 'vitest';
import { VENUE_IDS } from '../../market/hours';
import { builtIn, marketOf } from '../../testing/markets';
import { brieflyFilled, play } from '../../testing/play';

const fillsOf = async (rows, agent, spec = {}, actions = {}) => {
  const { result } = await play(marketOf(rows, actions), { costs: 'none', cash: 1000, agent, ...spec });
  return result.fills.map(({ step, side, quantity, symbol }) => `${step} ${side} ${quantity} ${symbol}`);
};

describe('buy and hold', () => {
  const agent = { kind: 'buy-and-hold' };

  it('splits the cash equally among what trades at the start, costs included', async () => {
    const rows = { X: [10, 10], Y: [30, 30], LATE: [null, 5] };
    expect(await fillsOf(rows, agent, { costs: { minimumFee: 1 } })).toEqual(['0 buy 49 X', '0 buy 16 Y']);
  });

  it('finishes in later bars a stake that the cap held back', async () => {
    const spec = { start: '2020-01-02', costs: { participationCap: 0.1 } };
    expect(await fillsOf({ X: Array(6).fill([10, 10, 10, 10, 400]) }, agent, spec)).toEqual([
      '0 buy 40 X',
      '1 buy 40 X',
      '2 buy 20 X',
    ]);
  });
});

describe('momentum', () => {
  it('is in while the last close is above its 5-bar mean', async () => {
    expect(await fillsOf({ X: [10, 10, 10, 10, 10, 11, 10, 9, 9] }, { kind: 'momentum' })).toEqual([
      '6 buy 100 X',
      '7 sell 100 X',
    ]);
  });

  it('does not take a split for a fall', async () => {
    const actions = { X: [{ bar: 6, split: 2 }] };
    expect(
      await fillsOf({ X: [16, 17, 18, 19, 20, 20, 11, 12, 13] }, { kind: 'momentum' }, {}, actions),
    ).toEqual(['5 buy 50 X']);
  });
});

describe('the crossover', () => {
  it('trades at the open after a cross, and equal means are not above', async () => {
    const agent = { kind: 'sma-cross', fast: 1, slow: 3, quantity: 7 };
    expect(await fillsOf({ X: [0.1, 0.1, 0.1, 0.1, 0.1, 0.3, 0.2, 0.2, 0.2] }, agent)).toEqual([
      '6 buy 7 X',
      '7 sell 7 X',
    ]);
  });
});

describe('on real prices', () => {
  const stocks = builtIn('us-tech');

  it.each([
    ['buy-and-hold', 'buyAndHold'],
    ['momentum', 'momentum'],
  ])('the %s line beside a run is that agent under the same costs', async (kind, column) => {
    const beside = await play(stocks, { window: 'crisis-2008', agent: { kind: 'demo' } });
    const alone = await play(stocks, { window: 'crisis-2008', agent: { kind } });
    expect(alone.result.costs.spread).toBeGreaterThan(0);
    expect(beside.log[column]).toEqual(alone.log.equity);
  });

  it('the demo agent gives a reason at every step and is never rejected', async () => {
    const { of, log } = await play(stocks, { agent: { kind: 'demo' } });
    expect(of('decision').filter(({ reason }) => reason.length > 20)).toHaveLength(log.time.length);
    expect(of('rejected')).toEqual([]);
  });
});

describe('the other baselines', () => {
  const free = (market, kind, spec = {}) => play(market, { costs: 'none', ...spec, agent: { kind } });

  it('monthly investment spreads the cash over the months, and carries over what buys no share', async () => {
    const times = ['2024-01-30', '2024-01-31', '2024-02-01', '2024-02-02', '2024-03-04'];
    const run = await free(marketOf({ X: [30, 30, 55, 55, 25] }, {}, { times }), 'monthly', { cash: 300 });
    expect(brieflyFilled(run)).toEqual([
      [0, 'buy', 3, 30],
      [2, 'buy', 2, 55],
      [4, 'buy', 4, 25],
    ]);
  });

  it('the Bollinger breakout buys over the upper band, and sells under the mean', async () => {
    // After ten 9s and ten 11s in turn, a close of 12 is under its band (10.15 + 2 × 1.062) and 12.6 is over (10.23 + 2 × 1.177).
    const calm = Array.from({ length: 20 }, (_, bar) => (bar % 2 ? 11 : 9));
    const run = await free(marketOf({ X: [...calm, 12, 12.6, 12.5, 10.6, 10, 10] }), 'bollinger', {
      cash: 1000,
    });
    expect(brieflyFilled(run)).toEqual([
      [22, 'buy', 80, 12.5],
      [25, 'sell', 80, 10],
    ]);
  });

  it('random trading trades on one bar in ten, by its seed', async () => {
    const fills = async (seed) =>
      brieflyFilled(await free(marketOf({ X: Array(3000).fill(10) }), 'random', { seed }));
    expect(Math.abs((await fills(1)).length - 300)).toBeLessThan(50);
    expect(await fills(1)).toEqual(await fills(1));
    expect(await fills(2)).not.toEqual(await fills(1));
  });

  it.each(['buy-and-hold', 'monthly', 'momentum', 'bollinger', 'random', 'demo'])(
    '%s trades on every venue, and never borrows or miscounts',
    async (kind) => {
      for (const venue of VENUE_IDS) {
        const run = await play(builtIn('us-tech'), { window: 'recovery', cash: 1e6, venue, agent: { kind } });
        expect(run.result.fills.length).toBeGreaterThan(3);
        expect(Math.min(...run.log.cash)).toBeGreaterThanOrEqual(0);
        expect(run.result.rejections.filter(({ cause }) => cause !== 'rule')).toEqual([]);
      }
    },
  );
});
