import { describe, expect, it } from 'vitest';
import { freeCashAfter } from '../../evaluation/holdings';
import { reprice, subjectOf } from '../../lab/reprice';
import { Crowd } from '../../luck/crowd';
import { follower } from '../../luck/follower';
import { playbookOf } from '../../luck/playbook';
import { HOUR_MS } from '../../market/time';
import { cashEffectOf } from '../../run/events';
import { day, HOURLY, marketOf } from '../../testing/markets';
import { calling, LLM, play } from '../../testing/play';

const flat = (hours, price = 100) => Array(hours).fill(price);

function coins(rows) {
  const times = rows.X.map((_, hour) => new Date(day(0) + hour * HOUR_MS).toISOString());
  return marketOf(rows, {}, { times, calendar: HOURLY, venue: 'crypto-margin' });
}

/** Makes each step's trades, one a turn. */
async function run(market, script, spec = {}) {
  const agent = { ...LLM, decideEvery: 1 };
  const played = await play(
    market,
    { benchmark: 'livemace-base', agent, ...spec },
    ({ step, index, messages }) => {
      const trade = script[step]?.[index];
      const [, shown] = /^(\S+) \((?:CRYPTO|US)\)/m.exec(messages[1].content);
      return trade
        ? calling(['execute_trade', spec.blind ? { ...trade, symbol: shown } : trade])
        : '<TRADE_DONE>';
    },
  );
  const { log, of, setup } = played;
  expect(log.events.reduce((cash, event) => cash + cashEffectOf(event), setup.cash * 1e6)).toBe(
    log.cash.at(-1),
  );
  return {
    ...played,
    answers: of('tool').map(({ output }) => JSON.parse(output)),
    outcomes: of('tool').map(({ outcome }) => outcome),
    cash: freeCashAfter(log.events, log.cash.at(-1)) / 1e6,
  };
}

const open = (usd_amount, more) => ({
  operation: 'open',
  symbol: 'X',
  size_mode: 'usd',
  usd_amount,
  ...more,
});
const close = (more) => ({ operation: 'close', symbol: 'X', ...more });
const short = (leverage) => ({ direction: 'short', leverage });

describe("the paper's ledger", () => {
  it('long 10 at $100 and 5×', async () => {
    const { answers } = await run(coins({ X: [100] }), [[open(1000, { leverage: 5, close_ratio: 0 })]]);
    expect(answers[0]).toMatchObject({
      quantity: 10,
      costs: 0.7,
      account: { cash: 9799.3, margin_used: 200 },
    });
  });

  it('long $100 at 5×, closed flat after 24 hours', async () => {
    const { result, answers } = await run(coins({ X: flat(25) }), {
      0: [open(100, { leverage: 5 })],
      24: [close()],
    });
    expect(result.costs.financing).toBe(0.024);
    expect(answers[1].account).toEqual({ cash: 9999.84, equity: 9999.84, margin_used: 0, positions: [] });
  });

  it('short 3 shares at $100, cover 1 at $90', async () => {
    const { cash } = await run(marketOf({ X: [100, 90] }), [
      [open(399, short(1))],
      [close({ usd_amount: 90 })],
    ]);
    expect(cash).toBe(10209.6);
  });

  it('a short averages its cost, and a close releases its share of the margin', async () => {
    const script = [[open(1000, short(4))], [open(1200, short(4))], [close({ close_ratio: 0.5 })]];
    const { cash, answers } = await run(coins({ X: [100, 120, 90] }), script);
    // 20 at 110. Ten make $200 and leave a margin of 275. Loans of 750 and 1,650 ran an hour each.
    expect(cash).toBeCloseTo(10_000 - 275 + 200 - 3100 * 0.0007 - 2400 * 0.0000125, 6);
    expect(answers[2].account.margin_used).toBe(275);
  });

  it('liquidates within a bar at a tenth of the margin, and spares what is paid for', async () => {
    const market = coins({ X: [100, [100, 100, 10, 100, 1e6], 100], Y: flat(3) });
    const lever = { leverage: 10 };
    const script = {
      0: [open(100, { symbol: 'Y' }), open(8000, lever), open(7000, lever), open(5000, lever)],
      2: [open(100)],
    };
    const { of, answers, calls } = await run(market, script, { costs: 'none' });
    // 200 coins on a margin of 2,000: equity is 200 after a fall of 49.
    expect(of('liquidation')).toMatchObject([{ step: 1, equity: 200e6, margin: 2000e6 }]);
    expect(of('fill').filter(({ via }) => via === 'liquidation')).toMatchObject([{ symbol: 'X', price: 51 }]);
    expect(answers.at(-1).account).toMatchObject({ cash: 0, equity: 200, margin_used: 0 });
    expect(calls.find(({ step }) => step === 2).messages[1].content).toContain('liquidated');
  });
});

describe('execute_trade', () => {
  it('sizes from cash, which leverage does not multiply, and reserves the fee when all in', async () => {
    const portion = {
      operation: 'open',
      symbol: 'X',
      target_portion_of_balance: 0.5,
      usd_amount: 0,
      leverage: 5,
    };
    const { answers, cash } = await run(coins({ X: [100], Y: [100] }), [
      [portion, { operation: 'ALL_IN', symbol: 'y' }],
    ]);
    // 8,996.50 is left, and buys 8,996.5 / 100.07.
    expect(answers.map(({ quantity }) => quantity)).toEqual([50, 89.902068]);
    expect(cash).toBeGreaterThanOrEqual(0);
  });

  it('caps a close at the position, and closes one symbol or all', async () => {
    const all = { operation: 'close_all' };
    const opens = [open(100), open(200, { symbol: 'Y', ...short(2) }), open(300, { symbol: 'Z' })];
    const script = [
      [
        ...opens,
        close({ size_mode: 'usd', usd_amount: 5000 }),
        open(101),
        { ...all, symbol: 'X' },
        all,
        { ...all, symbol: '' },
      ],
    ];
    const { answers } = await run(coins({ X: [100], Y: [100], Z: [100] }), script);
    expect([answers[3].quantity, answers[5].quantity]).toEqual([1, 1.01]);
    expect(answers[6]).toMatchObject({
      fills: [{ symbol: 'Y', side: 'buy' }, { symbol: 'Z' }],
      account: { positions: [] },
    });
    expect(answers[7].error).toBe('There is no position to close.');
  });

  it.each([
    ['invalid', 'needs a symbol', open(100, { symbol: null })],
    ['invalid', 'no symbol "Q"', open(100, { symbol: 'Q' })],
    ['invalid', 'usd_amount', open(-1)],
    ['invalid', 'target_portion', { operation: 'open', symbol: 'X' }],
    ['invalid', 'close_ratio', close({ close_ratio: 50 })],
    ['invalid', 'close_ratio', close({ close_ratio: 0 })],
    ['invalid', 'whole number', open(100, { leverage: 2.5 })],
    ['refused', 'from 1× to 10×', open(100, { symbol: 'Y', leverage: 11 })],
    ['refused', 'is held at 3×', open(100)],
    ['refused', 'is held long', open(100, short(3))],
    ['refused', 'not short', close({ direction: 'short' })],
    ['refused', '2× or more', open(100, { symbol: 'Y', direction: 'short' })],
    ['refused', 'at least 0.0001', open(0.005, { symbol: 'Y' })],
    ['refused', 'free cash is $9,899.79', open(9899, { symbol: 'Y' })],
    ['refused', 'No Y is held', close({ symbol: 'Y' })],
  ])('is %s: %s', async (outcome, cause, trade) => {
    const { answers, outcomes, cash } = await run(coins({ X: [100], Y: [100] }), [
      [open(300, { leverage: 3 }), trade],
    ]);
    expect([outcomes[1], cash]).toEqual([outcome, 9899.79]);
    expect(answers[1].error).toContain(cause);
  });

  it('refuses stocks while closed, and with leverage', async () => {
    const times = ['2020-01-02T13:00Z', '2020-01-02T15:00Z'];
    const market = marketOf({ X: [100, 100] }, {}, { times, calendar: HOURLY });
    const { answers } = await run(market, [[open(100)], [open(100, { leverage: 2 }), open(100)]]);
    expect(answers.map(({ error, costs }) => error ?? costs)).toEqual([
      expect.stringContaining('closed'),
      expect.stringContaining('no leverage'),
      0.1,
    ]);
  });

  it('keeps the lots and T+1 of A-shares', async () => {
    const script = [
      [open(1990), close()],
      [open(1000), close()],
    ];
    const { answers } = await run(marketOf({ X: [10, 10] }, {}, { venue: 'cn-a-shares' }), script);
    expect(answers).toMatchObject([
      { quantity: 100 },
      { error: expect.stringContaining('T+1') },
      { quantity: 100 },
      { quantity: 100, note: expect.stringContaining('T+1') },
    ]);
  });

  it('tells of a partial fill, and gives nothing away about a timeout', async () => {
    const thin = coins({ X: flat(2).map((price) => [price, price, price, price, 10]) });
    const partial = await run(thin, { 1: [open(500)] }, { costs: { participationCap: 0.1 } });
    expect(partial.answers[0]).toMatchObject({
      quantity: 1,
      note: expect.stringContaining('4 coins left unfilled'),
    });
    const opens = [1, 2, 3, 4, 5, 6].map((amount) => open(amount));
    const { answers, result } = await run(thin, [opens], { disturbances: { timeouts: 1 } });
    expect(result.fills.length).toBeGreaterThan(0);
    expect(result.fills.length).toBeLessThan(6);
    expect(new Set(answers.map(({ error }) => error))).toEqual(
      new Set([expect.stringContaining('timed out')]),
    );
  });
});

describe('leverage survives', () => {
  const market = coins({ X: [100, 104, 98, 101] });
  const lever = { leverage: 10 };
  const script = [
    [open(9000, lever), open(8000, lever), open(7000, lever)],
    [],
    [close({ close_ratio: 0.3 })],
  ];

  it('blind mode', async () => {
    const [seen, blind] = [await run(market, script), await run(market, script, { blind: true })];
    expect(blind.of('fill')).toEqual(seen.of('fill'));
    expect(blind.answers.at(-1).account.cash).toBe(seen.answers.at(-1).account.cash);
    expect(blind.calls[0].messages[0].content).not.toContain('0.0001');
  });

  it('repricing', async () => {
    const { setup, log } = await run(market, script);
    const subject = subjectOf({ setup, stepsDone: 4 }, log, market);
    expect(reprice(subject, { costs: setup.costs, delay: 0, scale: 1 }).log.equity).toEqual(log.equity);
  });

  it('the luck band', async () => {
    const { setup, log } = await run(market, script);
    const hand = { symbols: [0], steps: [0, 2], copies: [0, 2] };
    const crowd = new Crowd(setup, market, [follower(playbookOf(setup, log, market), hand, 0)]);
    for (const _ of log.time) crowd.step();
    expect(crowd.members[0].broker.marginUsed / 1e6).toBeCloseTo(1680, 0);
    expect(crowd.members[0].equity / 1e6).toBeCloseTo(log.equity.at(-1) / 1e6, 1);
  });

  it('realistic terms', async () => {
    const { answers, of } = await run(market, script, { realistic: true });
    expect(answers[0].account.positions).toMatchObject([{ leverage: 10 }]);
    expect(of('fill')[0].spread).toBeGreaterThan(0);
  });
});
