import { describe, expect, it } from 'vitest';
import { builtIn, marketOf } from '../../testing/markets';
import { play } from '../../testing/play';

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
