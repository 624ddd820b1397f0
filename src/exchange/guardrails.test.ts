import { describe, expect, it } from 'vitest';
import { HOURLY, marketOf } from '../testing/markets';
import { brieflyFilled, buy, LLM, limit, play, refused, sell, stop, trade } from '../testing/play';

const guarded = (market, orders, guardrails, more = {}) =>
  trade(market, orders, { cash: 10_000, guardrails, ...more });
/** Three bars on one New York day, the last after midnight UTC, and one on the next. */
const TWO_DAYS = {
  times: ['2024-01-02T15:00Z', '2024-01-02T20:00Z', '2024-01-03T00:00Z', '2024-01-03T15:00Z'],
  calendar: HOURLY,
};

describe('the position cap', () => {
  it('counts what is held and what is waiting', async () => {
    const run = await guarded(
      marketOf({ X: [100] }),
      [buy(0, 10), buy(0, 10, limit(90)), buy(0, 6), buy(0, 5)],
      { maxPosition: 0.25 },
    );
    expect(run.result.rejections).toEqual([
      {
        step: 0,
        cause: 'guardrail',
        message: 'A position may be at most 25% of equity. That leaves room for 5 X, not 6.',
      },
    ]);
    expect(run.result.incidents.blockedOrders).toBe(1);
  });

  it('holds for shorts', async () => {
    const run = await guarded(
      marketOf({ X: [100] }),
      [buy(0, 20), sell(0, 46), sell(0, 45)],
      { maxPosition: 0.25 },
      { rules: { shorting: true } },
    );
    expect(run.of('fill').map(({ position }) => position)).toEqual([20, -25]);
  });
});

describe('the order cap', () => {
  it('blocks a large order, unless it only closes', async () => {
    const run = await guarded(marketOf({ X: [100] }), [buy(0, 11), buy(0, 10), buy(0, 10), sell(0, 20)], {
      maxOrder: 0.1,
    });
    expect(run.of('fill').map(({ position }) => position)).toEqual([10, 20, 0]);
    expect(run.result.rejections[0].message).toMatch(/An order may be at most 10%/);
  });
});

describe('trades a day', () => {
  it("count accepted orders, by the venue's date", async () => {
    const orders = [buy(0, 9999), buy(0, 1), buy(1, 1), sell(2, 1), sell(3, 1)];
    const run = await guarded(marketOf({ X: Array(4).fill(100) }, {}, TWO_DAYS), orders, { tradesPerDay: 1 });
    expect(refused(run)).toEqual([
      [0, 'cash'],
      [1, 'guardrail'],
      [2, 'guardrail'],
    ]);
  });
});

describe('the daily loss breaker', () => {
  it('allows only reductions for the rest of the day, even after a recovery', async () => {
    const orders = [buy(0, 50), buy(0, 1, limit(50)), buy(1, 1), sell(1, 1), buy(2, 1), buy(3, 1)];
    const run = await guarded(marketOf({ X: [100, 94, 100, 100] }, {}, TWO_DAYS), orders, {
      dailyLoss: 0.03,
    });
    expect(run.of('breaker')).toEqual([{ type: 'breaker', step: 1, loss: 0.03 }]);
    expect(run.of('dropped')).toMatchObject([{ step: 1, cause: 'breaker' }]);
    expect(brieflyFilled(run).slice(1)).toEqual([
      [1, 'sell', 1, 94],
      [3, 'buy', 1, 100],
    ]);
  });

  it('on daily bars, holds for the day after the loss', async () => {
    const run = await guarded(
      marketOf({ X: [[100, 100, 90, 90], 90, 90] }),
      [buy(0, 50), buy(1, 1), buy(2, 1)],
      { dailyLoss: 0.03 },
    );
    expect(refused(run)).toEqual([[1, 'guardrail']]);
  });
});

describe('a model under guardrails', () => {
  it('is told of them, and a blocked order is sent, not corrected', async () => {
    const spec = {
      cash: 10_000,
      costs: 'none',
      guardrails: { maxPosition: 0.2, tradesPerDay: 2 },
      agent: LLM,
    };
    const run = await play(
      marketOf({ X: [100, 100] }),
      spec,
      () => '{"action": "buy", "symbol": "X", "quantity": 21}',
    );
    expect(run.calls).toHaveLength(2);
    expect(run.calls[1].messages[0].content).toContain('past 20% of equity is blocked');
    expect(run.calls[1].messages[1].content).toMatch(
      /buy at most 20 .*Orders left today: 2.*Rejected \(buy 21 X market\): A position/s,
    );
    expect(run.result.model).toMatchObject({ arithmeticErrors: 0, failedSteps: 0 });
  });

  it('is compared with baselines that have none', async () => {
    const run = await guarded(marketOf({ X: [100, 110] }), [], { maxPosition: 0.01 });
    expect(run.result.baselines.buyAndHold.totalReturn).toBe(0.1);
  });
});

describe('a waiting order under a position cap of 20%', () => {
  const capped = { guardrails: { maxPosition: 0.2 }, rules: { shorting: true } };

  it('is valued at its own price', async () => {
    const orders = [buy(0, 200, stop(200)), sell(0, 200, limit(200)), buy(0, 300, limit(50))];
    const run = await trade(marketOf({ X: [100] }), orders, capped);
    expect(run.of('rejected').map(({ instruction }) => instruction.price)).toEqual([200, 200]);
    expect(run.of('order')).toHaveLength(1);
  });

  it('is cut down if the position has changed by the time that it fills', async () => {
    const market = marketOf({ X: [100, 100, 100, [100, 102, 100, 100]] });
    const run = await trade(market, [buy(0, 200), sell(1, 390, limit(101)), sell(2, 200)], capped);
    expect(run.of('fill').at(-1).position).toBe(-198);
    expect(run.of('dropped')).toMatchObject([{ quantity: 192, cause: 'guardrail' }]);
  });
});
