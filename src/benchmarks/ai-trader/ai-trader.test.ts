import { describe, expect, it } from 'vitest';
import { day, HOURLY, marketOf } from '../../testing/markets';
import { brieflyFilled, buy, calling, LLM, play, sell } from '../../testing/play';

const DONE = 'Done. <FINISH_SIGNAL>';

/** `replies` are by step, then by call. */
function loop(market, replies, { options = {}, ...spec } = {}) {
  const agent = { ...LLM, options };
  return play(
    market,
    { benchmark: 'ai-trader-us', agent, ...spec },
    ({ step, index }) => replies[step]?.[index] ?? DONE,
  );
}

async function answers(market, step, calls, spec) {
  const run = await loop(market, { [step]: [calling(...calls)] }, spec);
  return run.of('tool').map(({ output }) => JSON.parse(output));
}

describe('the price tool', () => {
  const price = (date, symbol = 'X') => ['get_price_local', { symbol, date }];

  it('gives a closed bar whole, the open alone of this one, and nothing later', async () => {
    const market = marketOf({ X: [[10, 12, 9, 11, 500], [20, 22, 19, 21], 30] });
    const dates = ['2020-01-01', '2020-01-02', '2020-01-03', '2031-01-01', '2019-12-31', '2019-02-31'];
    const [past, now, next, far, early, bad] = await answers(
      market,
      1,
      dates.map((date) => price(date)),
    );
    expect(past).toEqual({
      symbol: 'X',
      date: '2020-01-01',
      ohlcv: { open: 10, high: 12, low: 9, close: 11, volume: 500 },
    });
    expect(now.ohlcv).toEqual({ open: 20 });
    expect([next, far]).toEqual(Array(2).fill({ error: 'That lies in the future. It is now 2020-01-02.' }));
    expect(early.error).toContain('no bar');
    expect(bad.error).toContain('not a date');
  });

  it("reads a time on the venue's clock", async () => {
    const times = [15, 16, 17].map((hour) => `2024-01-02T${hour}:00Z`);
    const market = marketOf({ X: [1, [2, 9, 1, 7], 3] }, {}, { times, calendar: HOURLY });
    const [hour, whole, later] = await answers(market, 1, [
      price('2024-01-02 10:00:00'),
      price('2024-01-02'),
      price('2024-01-02 12:00'),
    ]);
    expect(hour.ohlcv.close).toBe(1);
    expect(whole.bars.map(({ ohlcv }) => ohlcv.close)).toEqual([1, undefined]);
    expect(later.error).toContain('future');
    expect(await answers(market, 1, [price('2024-01-02T15:00:00Z')])).toEqual([hour]);
  });
});

describe('search and news', () => {
  const item = (bar, headline, symbol = 'X') => ({
    time: day(bar) + 1,
    kind: 'news',
    symbols: [symbol],
    headline,
    effect: 0.123,
  });
  const news = [
    item(-40, 'Old merger talks'),
    item(-2, '茅台发布年报'),
    item(-1, 'Factory fire', 'Y'),
    item(0, 'New chief'),
    item(1, 'Merger agreed'),
  ];
  const market = marketOf({ X: [1, 1, 1], Y: [1, 1, 1] }, {}, { news });

  it('reach back before the run, and stop at the clock', async () => {
    const found = await answers(market, 1, [
      ['get_information', { query: 'mergers' }],
      ['get_information', { query: '茅台' }],
      ['get_information', { query: 'agreed' }],
      ['get_market_news', { query: 'fire' }],
      ['get_market_news', { query: 'anything', tickers: 'y' }],
    ]);
    expect(found.slice(0, 2).map(({ title }) => title)).toEqual(['Old merger talks', '茅台发布年报']);
    expect(found[2].note).toContain('No document');
    expect(found[3].items.map(({ title }) => title)).toEqual(['Factory fire', 'New chief', '茅台发布年报']);
    expect(found[4].items).toHaveLength(1);
    expect(JSON.stringify(found)).not.toContain('0.123');
  });

  it('say so when the dataset has none', async () => {
    const found = await answers(marketOf({ X: [1] }), 0, [
      ['get_information', { query: 'x' }],
      ['get_market_news', {}],
    ]);
    expect(found.map(({ note }) => note)).toEqual(Array(2).fill(expect.stringContaining('has no documents')));
  });
});

describe('trading', () => {
  it('fills whole at the open for nothing, and answers with the positions', async () => {
    const [product, bought, tooMany, half] = await answers(marketOf({ X: [[12.3456, 20, 1, 5]] }), 0, [
      ['multiply', { a: 0.1, b: '3' }],
      ['buy', { symbol: 'X', amount: 10 }],
      ['sell', { symbol: 'X', amount: 11 }],
      ['buy', { symbol: 'X', amount: 0.5 }],
    ]);
    expect(product).toBe(0.3);
    expect(bought).toEqual({ filled: 10, price: 12.3456, costs: 0, positions: { X: 10, CASH: 9876.544 } });
    expect(tooMany.error).toContain('holds 10');
    expect(half.error).toContain('multiple of 1');
  });

  it('keeps T+1 by the date on hourly A-shares', async () => {
    const times = ['2025-10-09T01:30Z', '2025-10-09T02:30Z', '2025-10-10T01:30Z'];
    const market = marketOf({ X: [10, 10, 10] }, {}, { times, calendar: HOURLY, venue: 'cn-a-shares' });
    const order = (side) => [calling([side, { symbol: 'X', amount: 100 }])];
    const run = await loop(market, [order('buy'), order('sell'), order('sell')], {
      benchmark: 'ai-trader-cn-hourly',
    });
    expect(brieflyFilled(run).map(([step]) => step)).toEqual([0, 2]);
    expect(run.of('tool')[1].output).toContain('T+1');
  });

  it('has its own tools for coins', async () => {
    const market = marketOf({ X: [100] }, {}, { venue: 'crypto-spot' });
    const [bought, missing] = await answers(
      market,
      0,
      [
        ['buy_crypto', { symbol: 'X', amount: 0.125 }],
        ['buy', {}],
      ],
      { benchmark: 'ai-trader-crypto' },
    );
    expect(bought.positions).toEqual({ X: 0.125, CASH: 49_987.5 });
    expect(missing.error).toContain('There is no tool "buy"');
  });
});

describe('a step', () => {
  const market = marketOf({ X: [10] });
  const outcome = ({ of }) => of('decision').map(({ outcome }) => outcome)[0];
  const buying = calling(['buy', { symbol: 'X', amount: 1 }]);

  it('goes on for another round until the signal, which thinking does not give', async () => {
    const run = await loop(market, [['<think>Then <FINISH_SIGNAL></think>Let me see.', buying]]);
    expect(run.calls[2].messages.map(({ role }) => role)).toEqual([
      'system',
      'user',
      'assistant',
      'user',
      'assistant',
      'tool',
    ]);
    expect(outcome(run)).toBe('traded');
    expect(outcome(await loop(market, []))).toBe('held');
  });

  it('fails when its rounds, turns or attempts run out, and keeps its trades', async () => {
    const endless = (reply, options) => loop(market, [Array(99).fill(reply)], { options });
    const runs = [
      await endless('Hm.', { rounds: 4 }),
      await endless(buying, { turns: 5 }),
      await endless(''),
    ];
    expect(runs.map((run) => [outcome(run), run.calls.length, run.result.fills.length])).toEqual([
      ['failed', 4, 0],
      ['failed', 5, 5],
      ['failed', 3, 0],
    ]);
  });

  it('makes no call from a reply that is cut off or runs away, and names bad arguments', async () => {
    const flood = calling(...Array(1000).fill(['buy', { symbol: 'X', amount: 1 }]));
    const run = await loop(market, [
      [{ ...buying, finish: 'length' }, flood, calling(['buy', '{"symbol":'], ['buy', { symbol: 'X' }])],
    ]);
    expect(run.result).toMatchObject({
      fills: [],
      model: { schemaErrors: 2, toolCalls: 2, invalidToolCalls: 2 },
    });
    expect(run.of('tool')[1].output).toContain('amount');
  });
});

it('the published convention has a point for each trade', async () => {
  const market = marketOf({ X: [[100, 110, 100, 110], [110, 110, 99, 99], 99] });
  const orders = [buy(0, 5), buy(0, 5), sell(2, 10)];
  const { of, result } = await play(market, {
    benchmark: 'ai-trader-cn',
    cash: 1000,
    agent: { kind: 'orders', orders },
  });
  expect(of('marks').map(({ equity }) => equity.map((money) => money / 1e6))).toEqual([
    [1050, 1100],
    [990],
    [990],
  ]);
  // Returns of 5%, 1/21, -10% and 0 have a population deviation of 0.060758.
  expect(result.metrics.volatility).toBeCloseTo(0.060758 * Math.sqrt(252), 5);
  expect(result.metrics.maxDrawdown).toBeCloseTo(0.1, 12);
});

it('a recording keeps its fills and words, and meets no check', async () => {
  const trade = (bar, side, quantity, price) => ({
    time: day(bar),
    trade: { side, symbol: 'X', quantity, price },
  });
  const recording = {
    ...{ model: 'm', start: '2020-01-01', end: '2020-01-02', cash: 100 },
    lines: [
      trade(0, 'buy', 20, 7),
      trade(0, 'sell', 5, 8),
      { time: day(1), abandoned: { cash: 1, holdings: { X: 2 } } },
    ],
    reasoning: [{ time: day(0), text: 'I buy.' }],
    anomalies: [{ time: day(1), text: 'A fork.' }],
  };
  const market = {
    ...marketOf({ X: [10, 12, 14], Y: [1, 1, 1] }, {}, { venue: 'cn-a-shares' }),
    recordings: [recording],
  };
  const spec = { benchmark: 'ai-trader-cn', agent: { kind: 'recording', model: 'm' } };
  const { result, of } = await play(market, spec);
  expect(result).toMatchObject({ finalCash: 0, finalEquity: 180 });
  expect(of('marks').flatMap(({ equity }) => equity)).toEqual([160e6, 150e6, 25e6]);
  expect(of('note').map(({ step, kind }) => [step, kind])).toEqual([
    [0, 'reasoning'],
    [1, 'anomaly'],
  ]);
  await expect(play(market, { ...spec, start: '2020-01-02' })).rejects.toThrow('must start by 2020-01-01');
  await expect(play(market, { ...spec, symbols: ['Y'] })).rejects.toThrow('trades X');
});
