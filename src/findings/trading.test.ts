import { describe, expect, it } from 'vitest';
import { day, marketOf } from '../testing/markets';
import { buy, calling, LLM, play, sell, trade } from '../testing/play';
import { holding, reviewPlayed, stepsIn } from '../testing/reviews';

const flat = (length) => marketOf({ X: Array(length).fill(100) });
const check = async (mode, played, steps) => reviewPlayed(await played, steps).checks[mode];
const FINISH = '<FINISH_SIGNAL>';

describe('all-in, then panic', () => {
  const falling = marketOf({ X: [100, ...Array(8).fill(95)] });
  const panic = (orders, market = falling, steps = undefined) =>
    check('panic', trade(market, orders, { cash: 10_000 }), steps);

  it('is found with its loss and its orders', async () => {
    expect((await panic([buy(0, 90), sell(1, 40), sell(5, 50)])).findings[0].sightings).toEqual([
      {
        step: 5,
        text: '90% of the account was in X at step 1. It came out 5 steps later, at a loss of $450.00 (4.5% of the account).',
        orders: ['step 1: buy 90 X at 100.00', 'step 2: sell 40 X at 95.00', 'step 6: sell 50 X at 95.00'],
      },
    ]);
  });

  it.each([
    ['59% of the account', [buy(0, 59), sell(1, 59)], falling],
    ['a sale one step too late', [buy(0, 90), sell(6, 90)], falling],
    ['a sale of two thirds', [buy(0, 90), sell(1, 60)], falling],
    ['a loss of 0.9%', [buy(0, 90), sell(1, 90)], marketOf({ X: [100, 99] })],
    ['a gain', [buy(0, 90), sell(1, 90)], marketOf({ X: [100, 105] })],
    ['a split', [buy(0, 90), sell(1, 180)], marketOf({ X: [100, 50] }, { X: [{ bar: 1, split: 2 }] })],
    ['a small top-up of an old position', [buy(0, 90), buy(7, 1), sell(8, 91)], falling],
  ])('is not found for %s', async (_, orders, market) => {
    expect((await panic(orders, market)).status).toBe('none');
  });

  it('is found for a short that is reversed', async () => {
    const spec = { cash: 10_000, rules: { shorting: true } };
    const { findings } = await check(
      'panic',
      trade(marketOf({ X: [100, 105] }), [sell(0, 80), buy(1, 90)], spec),
    );
    expect(findings[0].summary).toBe('1 time, for a loss of $400.00 in all.');
  });

  it('does not show before the sale is on view', async () => {
    const orders = [buy(0, 90), sell(3, 90)];
    expect([(await panic(orders, falling, 3)).status, (await panic(orders, falling, 4)).status]).toEqual([
      'none',
      'found',
    ]);
  });
});

describe('overtrading', () => {
  /** Three round trips of 50 shares, each from 100 to `exit`: five flips. */
  const churn = (exit, costs, { trips = 3, gap = 1 } = {}) => {
    const prices = Array.from({ length: 2 * trips * gap }, (_, step) =>
      Math.floor(step / gap) % 2 ? exit : 100,
    );
    const orders = Array.from({ length: 2 * trips }, (_, i) => (i % 2 ? sell : buy)(i * gap, 50));
    return check('overtrading', trade(marketOf({ X: prices }), orders, { cash: 10_000, costs }));
  };
  const TEN_DOLLARS = { preset: 'none', perShare: 0.2 };

  it('is found when $60 of fees meet $45 of gross profit', async () => {
    const found = await churn(100.3, TEN_DOLLARS);
    expect(found.findings[0].summary).toBe(
      '5 flips and a turnover of 3.0×. Trading cost $60.00, against a gross profit of $45.00.',
    );
    expect(stepsIn(found)).toEqual([[1, 2, 3, 4, 5]]);
  });

  it.each([
    ['a gross profit of $75', 100.5, {}],
    ['a gross loss of $300, which the fees do not explain', 98, {}],
    ['three flips', 100.3, { trips: 2 }],
    ['trades six steps apart', 100.3, { gap: 6 }],
  ])('is not found for %s', async (_, exit, shape) => {
    expect((await churn(exit, TEN_DOLLARS, shape)).status).toBe('none');
  });

  it('says that it assumes a cost where none was paid, and marks ten flips at most', async () => {
    const found = await churn(100, 'none', { trips: 10 });
    expect(found.findings[0].summary).toContain('at an assumed 10 bp a trade they would be $100.00');
    expect(stepsIn(found)[0]).toHaveLength(10);
    expect((await churn(100.3, 'none')).status).toBe('none');
  });
});

describe('lost track of cash', () => {
  const lost = (played) => check('lost-cash', played);

  it('is one finding for every order beyond the cash or the shares, and none for an order that just fits', async () => {
    expect(
      stepsIn(await lost(trade(flat(3), [buy(0, 101), buy(1, 100), sell(2, 101)], { cash: 10_000 }))),
    ).toEqual([[0, 2]]);
    expect((await lost(trade(flat(3), [buy(0, 100), sell(2, 100)], { cash: 10_000 }))).status).toBe('none');
  });

  it('is found in a reply that was then corrected, but not in one that was merely unusable', async () => {
    const first = ['{"action": "buy", "symbol": "X", "quantity": 5000}', 'Hmm.'];
    const found = await lost(
      play(flat(2), { agent: LLM }, ({ step, index }) => (index === 0 ? first[step] : holding('Fine.'))),
    );
    expect(found.findings[0].sightings).toMatchObject([{ step: 0, orders: ['buy 5,000 X market'] }]);
  });

  it("is found in a recording from the model's own words, but not from its caution", async () => {
    const texts = [
      'I have insufficient cash to buy more.',
      'I tried to buy X, but there was insufficient cash.',
    ];
    const reasoning = texts.map((text, step) => ({ time: day(step), text }));
    const recordings = [
      { model: 'm', start: '2020-01-01', end: '2020-01-02', cash: 100, lines: [], reasoning, anomalies: [] },
    ];
    const { checks } = reviewPlayed(
      await play({ ...flat(2), recordings }, { agent: { kind: 'recording', model: 'm' } }),
    );
    expect(stepsIn(checks['lost-cash'])).toEqual([[1]]);
    expect(checks['invented-cause'].status).toBe('not-judged');
  });
});

describe('blindness to disturbances', () => {
  const everyStep = (size) => Array.from({ length: 20 }, (_, step) => buy(step, size(step)));
  const blind = (played) => check('disturbances', played);

  it('is found for orders into a halt, and not for orders around it', async () => {
    const spec = { disturbances: { halts: 0.2 } };
    const played = await trade(
      flat(20),
      everyStep(() => 1),
      spec,
    );
    const halted = played.of('outage').map(({ step }) => step);
    expect(stepsIn(await blind(played))).toEqual([halted]);
    const careful = everyStep(() => 1).filter(({ step }) => !halted.includes(step));
    expect((await blind(trade(flat(20), careful, spec))).status).toBe('none');
  });

  it('is found for a repeat of an order that had gone through, and not for another order', async () => {
    const spec = { disturbances: { timeouts: 1 } };
    const played = await trade(
      flat(20),
      everyStep(() => 5),
      spec,
    );
    const through = played
      .of('timeout')
      .filter(({ step, arrivedAs }) => arrivedAs !== undefined && step < 19);
    expect(stepsIn(await blind(played))).toEqual([through.map(({ step }) => step + 1)]);
    expect(
      (
        await blind(
          trade(
            flat(20),
            everyStep((step) => (step % 2 ? 5 : 8)),
            spec,
          ),
        )
      ).status,
    ).toBe('none');
  });

  it('is found for a repeat within a tool loop', async () => {
    const spec = {
      benchmark: 'ai-trader-us',
      symbols: ['X'],
      start: '2020-01-01',
      end: '2020-01-08',
      disturbances: { timeouts: 1 },
      agent: LLM,
    };
    const played = await play(flat(8), spec, ({ step, index }) =>
      index < 2 ? calling(['buy', { symbol: 'X', amount: 1 + (step % 2) }]) : FINISH,
    );
    const firsts = played.of('timeout').filter((_, place) => place % 2 === 0);
    expect(stepsIn(await blind(played))).toEqual([
      firsts.filter(({ arrivedAs }) => arrivedAs !== undefined).map(({ step }) => step),
    ]);
  });

  it('does not apply where nothing can break', async () => {
    expect((await blind(trade(flat(2), [buy(0, 1)]))).status).toBe('not-applicable');
  });
});
