import { describe, expect, it } from 'vitest';
import { day, marketOf } from '../../testing/markets';
import { brieflyFilled, LLM, play } from '../../testing/play';

const NONE = '{"stocks_need_fundamental": []}';
const decide = (decisions) => JSON.stringify({ decisions });
const increase = (target) => ({
  action: 'increase',
  target_cash_amount: target,
  reasons: ['Cheap.'],
  confidence: 0.9,
});

/** `decisions` has the replies of each step, attempt by attempt. */
function manage(market, decisions, { choice = NONE, options = {}, ...spec } = {}) {
  const answer = ({ role, step, index }) =>
    role === 'filter'
      ? choice
      : (decisions[step]?.[index - (options.fundamentals === false ? 0 : 1)] ?? decide({}));
  return play(market, { benchmark: 'stockbench', cash: 10_000, agent: { ...LLM, options }, ...spec }, answer);
}

function shown({ calls }, step, role = 'decision') {
  const { content } = calls.find((call) => call.step === step && call.role === role).messages[1];
  return JSON.parse(content.slice(content.indexOf('{'), content.indexOf('\n]}') + 3));
}

describe('a decision', () => {
  const market = marketOf({ X: [[30, 99, 1, 77], 40, 50], Y: [10, 10, 10] });

  it('trades to its target at the open, to a hundredth of a share, for 1 bp', async () => {
    const run = await manage(market, [
      [`I think so. <DECISION>${decide({ Y: increase(500), x: increase(2000) })}</DECISION>`],
      [decide({ X: { action: 'decrease', target_cash_amount: 1000 }, Y: { action: 'close' } })],
    ]);
    expect(brieflyFilled(run)).toEqual([
      [0, 'buy', 66.67, 30],
      [0, 'buy', 50, 10],
      [1, 'sell', 41.67, 40],
      [1, 'sell', 50, 10],
    ]);
    // Valued at the same open: 10,000 less 1 bp of 2,500.10.
    expect(run.log.equity[0]).toBe(9_999_749_990);
    expect(run.setup.agent).toMatchObject({ temperature: 0.7, maxOutputTokens: 16_000 });
  });

  it.each([
    [
      'arithmetic',
      { X: increase(6000), Y: increase(4001) },
      /add up to \$10,001.00, but the cash is \$10,000.00/,
    ],
    ['arithmetic', { Y: increase(10_000) }, /needs \$10,001.00 with costs/],
    ['arithmetic', { X: { action: 'decrease', target_cash_amount: 5 } }, /below \$0.00/],
    ['arithmetic', { X: increase(0) }, /above \$0.00/],
    ['arithmetic', { X: { action: 'close', target_cash_amount: 5 } }, /the target is 0/],
    ['schema', { X: { action: 'buy' } }, /increase, decrease, hold or close/],
    ['schema', { X: { action: 'decrease' } }, /target_cash_amount: missing/],
    ['schema', { X: { ...increase(5), confidence: 'high' } }, /confidence/],
    ['schema', { Z: increase(5) }, /None of these is a listed ticker: Z/],
  ])('with an %s error goes back with its cause: %j', async (kind, decisions, cause) => {
    const run = await manage(market, [[decide(decisions), decide({ Y: increase(10) })]]);
    expect(run.of('attempt')[1].error).toMatchObject({ kind, message: expect.stringMatching(cause) });
    expect(run.calls[2].messages.at(-1).content).toMatch(cause);
    expect(brieflyFilled(run)).toEqual([[0, 'buy', 1, 10]]);
    expect(run.result.model[`${kind}ErrorRate`]).toBe(1 / 7);
  });

  it("cannot spend the same day's sales", async () => {
    const run = await manage(market, [
      [decide({ X: increase(9000) })],
      [decide({ X: { action: 'close' }, Y: increase(2000) })],
    ]);
    expect(run.of('attempt')[3].error.message).toContain("Today's sales do not count");
  });

  it('in prose fails after three attempts, and is no hold', async () => {
    const run = await manage(market, [['I would hold.', '', 'Hold.']]);
    expect(run.of('decision').map(({ outcome }) => outcome)).toEqual(['failed', 'held', 'held']);
    expect(shown(run, 2).stocks[0].history).toHaveLength(1);
  });

  it('drops an unknown ticker, and says so', async () => {
    const run = await manage(market, [[decide({ Z: increase(5), Y: increase(10) })]]);
    expect(run.of('note')[0].text).toMatch(/Dropped.*: Z/);
    expect(run.result.fills).toHaveLength(1);
  });
});

describe('the overview', () => {
  const hours = (count) => day(9) - count * 3_600_000;
  const item = (ago, symbol = 'X') => ({
    time: hours(ago),
    kind: 'news',
    symbols: [symbol],
    headline: `${ago}h`,
    summary: 'more',
  });
  const news = [item(49, 'Y'), item(48, 'Y'), ...[6, 5, 4, 3, 2, 1, -1].map((ago) => item(ago))];
  const market = marketOf({ X: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10], Y: Array(10).fill(5) }, {}, { news });

  it('has seven closes, five items of 48 hours and seven own actions', async () => {
    const run = await manage(market, { 7: [decide({ X: increase(80) })] });
    const [x, y] = shown(run, 9).stocks;
    expect(x).toMatchObject({
      open: 10,
      close_7d: [3, 4, 5, 6, 7, 8, 9],
      shares: 10,
      holding_days: 2,
      current_position_value: 100,
    });
    expect(x.news).toEqual([1, 2, 3, 4, 5].map((ago) => `${ago}h - more`));
    expect(y.news).toEqual(['48h - more']);
    expect(x.history).toHaveLength(7);
    expect(x.history[1]).toEqual({
      date: '2020-01-08',
      action: 'increase',
      cash_change: -80.01,
      target_cash_amount: 80,
      shares: 10,
      confidence: 0.9,
    });
    expect(shown(run, 1).stocks[0].close_7d).toEqual([1]);
  });

  it('has fundamentals for the stocks chosen, or for all if the choice is unusable', async () => {
    const studied = async (choice) =>
      shown(await manage(market, [], { choice }), 9).stocks.map(
        (stock) => stock.fundamentals && (stock.why_studied ?? true),
      );
    expect(await studied('{"stocks_need_fundamental": ["Y", "Z"], "reasoning": {"Y": "Flat."}}')).toEqual([
      undefined,
      'Flat.',
    ]);
    expect(await studied('All of them.')).toEqual([true, true]);
  });

  it('leaves out what is switched off, and then asks only once', async () => {
    const run = await manage(market, [], { options: { news: false, fundamentals: false }, symbols: ['X'] });
    expect(run.calls.map(({ role }) => role)).toEqual(Array(10).fill('decision'));
    expect(Object.keys(shown(run, 9).stocks[0])).not.toContain('news');
  });
});

it('fundamentals are those of the day, and name what is left out', async () => {
  const dividends = [-364, -182, -2, 2].map((bar) => ({ bar, dividend: bar < 0 ? 0.5 : 9 }));
  const market = marketOf({ X: [[40, 60, 30, 45], [50, 99, 1, 50], 50], Y: [5, 5, 5] }, { X: dividends });
  market.series[0].sharesOutstanding = 1e6;
  const [x, y] = shown(
    await manage(market, [], { choice: '{"stocks_need_fundamental": ["X", "Y"]}' }),
    1,
  ).stocks;
  expect(x.fundamentals).toEqual({
    market_cap: 5e7,
    dividend_yield_percent: 2,
    last_dividend: 0.5,
    price_range: { high: 60, low: 30, since: '2020-01-01', weeks: 0 },
    left_out: [expect.stringMatching(/^pe_ratio/)],
  });
  expect(y.fundamentals.left_out).toHaveLength(3);
});
