import { describe, expect, it } from 'vitest';
import { HOUR_MS } from '../../market/time';
import { day, HOURLY, marketOf } from '../../testing/markets';
import { calling, LLM, play } from '../../testing/play';

const DONE = 'Done. <TRADE_DONE>';
const HOURS = 32;
const times = Array.from({ length: HOURS }, (_, hour) => new Date(day(0) + hour * HOUR_MS).toISOString());
const news = [
  { time: day(0) + HOUR_MS, kind: 'news', symbols: ['X'], headline: 'X ships an upgrade' },
  { time: day(1) + HOUR_MS, kind: 'news', symbols: ['X'], headline: 'X upgrade fails' },
];
/** Hour h opens at 100 + h and closes a dollar higher. */
const market = marketOf(
  { X: times.map((_, hour) => [100 + hour, 102 + hour, 99 + hour, 101 + hour, 10]) },
  {},
  { times, news, calendar: HOURLY, venue: 'crypto-margin' },
);

const run = (answer, agent = {}) =>
  play(market, { benchmark: 'livemace-base', agent: { ...LLM, ...agent } }, answer);

/** The answers to calls that are made at the round of 24:00. */
async function answersTo(...calls) {
  const { of } = await run(({ step, index }) =>
    step === 24 && index < calls.length ? calling(calls[index]) : DONE,
  );
  return of('tool').map(({ output }) => JSON.parse(output));
}

it('decides every four hours, whatever the length of a bar', async () => {
  expect((await run(() => DONE)).calls.map(({ step }) => step)).toEqual([0, 4, 8, 12, 16, 20, 24, 28]);
  const daily = await play(
    marketOf({ X: [1, 2, 3] }),
    { benchmark: 'livemace-base', agent: LLM },
    () => DONE,
  );
  expect(daily.calls).toHaveLength(3);
});

describe('the tools', () => {
  it('join candles, and stop at the clock whatever time is asked for', async () => {
    const read = ['read_file', { file_path: 'klines/X_1d.json' }];
    const [, file, hourly, early, fine, bad] = await answersTo(
      ['get_kline_history', { symbol: 'x', mode: '1d', end_time: '2030-01-01' }],
      read,
      ['get_kline_history', { symbol: 'X' }],
      ['get_kline_history', { symbol: 'X', end_time: '2020-01-01 03:00' }],
      ['get_kline_history', { symbol: 'X', mode: '5m' }],
      ['get_kline_history', { symbol: 'X', end_time: 'noon' }],
    );
    expect(JSON.parse(file.content)).toEqual([
      { time: '2020-01-01', open: 100, high: 125, low: 99, close: 124, volume: 240 },
    ]);
    expect([hourly.candles, hourly.preview.length, early.candles]).toEqual([24, 200, 3]);
    expect(fine.note).toBe('This market has no candles shorter than 1 hour.');
    expect(bad.error).toContain('is not a time');
  });

  it('say when a candle is still forming, or when there is none yet', async () => {
    const answers = await answersTo(
      ...['2020-01-02', '2020-01-01 03:00', '2019-12-01'].map((end_time) => [
        'get_kline_history',
        { symbol: 'X', mode: '1d', end_time },
      ]),
    );
    expect(answers.map(({ candles, note }) => [candles, note])).toEqual([
      [1, undefined],
      [1, 'The last candle is still forming.'],
      [0, 'X has no closed candle in that span.'],
    ]);
  });

  it('search only what has been published', async () => {
    const [{ sources }] = await answersTo([
      'consult_search_agent',
      { query: 'upgrade fails', time_range: 'week' },
    ]);
    expect(sources.map(({ title }) => title)).toEqual(['X ships an upgrade']);
  });

  it('tell what became of past trades', async () => {
    const open = [
      'execute_trade',
      { operation: 'open', symbol: 'X', direction: 'long', size_mode: 'usd', usd_amount: 1000 },
    ];
    const script = { '0/0': calling(open), '8/0': calling(['get_history_decisions', {}]) };
    const { of } = await run(({ step, index }) => script[`${step}/${index}`] ?? DONE);
    // Ten bought at 100, and the price is 108.
    expect(JSON.parse(of('tool')[1].output).decisions).toMatchObject([
      { outcome: 'held', fills: [] },
      { outcome: 'traded', reason: 'Done.', fills: [{ quantity: 10, price: 100, profit_since: 80 }] },
    ]);
  });
});

describe('a runaway is contained', () => {
  const first = (reply) => (call) => (call.step === 0 ? reply(call) : DONE);

  it('a reply with a thousand calls gets twenty, none twice', async () => {
    const flood = Array.from({ length: 1000 }, (_, place) => [
      'get_history_decisions',
      { limit: 1 + Math.floor(place / 2) },
    ]);
    const { of, calls } = await run(first(({ index }) => (index === 0 ? calling(...flood) : DONE)));
    expect(new Set(of('tool').map(({ input }) => input)).size).toBe(20);
    expect(of('tool')).toHaveLength(20);
    expect(calls[1].messages).toHaveLength(2 + 1 + 20 + 1);
    expect(calls[1].messages.at(-1).content).toContain('Dropped 980 tool calls');
  });

  it('a sixth identical call is refused, and a round without end fails with its fills standing', async () => {
    const open = [
      'execute_trade',
      { operation: 'open', symbol: 'X', direction: 'long', size_mode: 'usd', usd_amount: 100 },
    ];
    const { of, calls, result } = await run(first(() => calling(open)));
    expect(calls.filter(({ step }) => step === 0)).toHaveLength(100);
    expect(calls[95].messages.at(-1).content).toBe('You have 5 turns left. Finish soon.');
    expect(result.fills).toHaveLength(5);
    expect(of('decision')[0]).toMatchObject({
      outcome: 'failed',
      reason: expect.stringContaining('Its trades stand'),
    });
  });

  it('a model that only talks fails after three replies', async () => {
    const { of, calls } = await run(first(() => 'Thinking about it.'));
    expect(calls.filter(({ step }) => step === 0)).toHaveLength(3);
    expect(
      of('decision')
        .map(({ outcome }) => outcome)
        .slice(0, 2),
    ).toEqual(['failed', 'held']);
  });
});
