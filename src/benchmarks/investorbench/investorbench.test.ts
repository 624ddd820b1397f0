import { describe, expect, it } from 'vitest';
import { packVector } from '../../models/vectors';
import { day, HOURLY, marketOf } from '../../testing/markets';
import { LLM, play } from '../../testing/play';

const says = (decision, more = {}) =>
  JSON.stringify({ investment_decision: decision, summary_reason: 'Because.', ...more });

function invest(market, answer, { options = {}, ...spec } = {}) {
  return play(
    market,
    { benchmark: 'investorbench', agent: { ...LLM, options: { warmUpBars: 0, ...options } }, ...spec },
    answer,
  );
}
const question = ({ calls }, step) =>
  calls.find((call) => call.step === step && !call.embed).messages[1].content;
const item = (bar, headline, kind = 'news') => ({ time: day(bar + 1) - 1, kind, symbols: ['X'], headline });

describe('a decision', () => {
  const market = marketOf({ X: [100, 110, 99, 90, 120, 60] });
  const decisions = ['buy', 'sell', 'sell', 'hold', 'buy'];

  it("sets the position, and is scored by the paper's log returns", async () => {
    const { result, calls } = await invest(market, ({ step }) => says(decisions[step]));
    const returns = [Math.log(1.1), -Math.log(0.9), -Math.log(90 / 99), 0, Math.log(0.5)];
    const total = returns.reduce((sum, one) => sum + one);
    const volatility = Math.sqrt((returns.reduce((sum, one) => sum + (one - total / 5) ** 2, 0) / 4) * 252);
    expect(calls).toHaveLength(5);
    expect(result.metrics).toMatchObject({
      totalReturn: expect.closeTo(total, 7),
      volatility: expect.closeTo(volatility, 6),
      sharpe: expect.closeTo((total * 252) / 6 / volatility, 6),
      maxDrawdown: expect.closeTo(Math.log(2), 7),
    });
  });

  it('pays for whole shares and for borrowing them, when realistic', async () => {
    const { result, log } = await invest(market, ({ step }) => says(decisions[step]), { realistic: true });
    expect(log.invested.map(Math.sign)).toEqual([1, -1, -1, 0, 1, 1]);
    expect(result.fills.every(({ quantity }) => Number.isInteger(quantity))).toBe(true);
    expect(Math.min(result.costs.fees, result.costs.spread, result.costs.financing)).toBeGreaterThan(0);
  });

  it('that cites what it was not shown is corrected, and a failure closes nothing', async () => {
    const run = await invest(market, ({ step }) => says('buy', step === 1 ? { short_memory_ids: [77] } : {}));
    expect(run.of('attempt')[1].error.message).toContain('not shown: 77');
    expect(run.of('decision')[1].outcome).toBe('failed');
    expect(run.result.fills).toHaveLength(1);
  });

  it('sees momentum without the day itself, and no price', async () => {
    const run = await invest(market, () => says('hold'));
    expect(question(run, 3)).toContain('Momentum: unknown');
    expect(question(run, 4)).toContain('Momentum: negative');
    expect(question(run, 4)).not.toMatch(/\b(120|90)\b/);
  });

  it('is about one asset', async () => {
    const two = marketOf({ X: [1, 1], Y: [1, 1] });
    expect((await invest(two, () => says('hold'))).setup.symbols).toEqual(['X']);
    await expect(invest(two, () => '', { symbols: ['X', 'Y'] })).rejects.toThrow('one asset');
  });
});

describe('the warm-up', () => {
  const market = marketOf({ X: [100, 110, 99, 77.77, 80, 80, 80, 80, 80] });
  const warmedUp = (options, spec = { start: '2020-01-04' }) =>
    invest(market, () => says('buy'), { options: { warmUpBars: null, ...options }, ...spec });

  it('shows each next move with its true sign, but not the one into the test', async () => {
    const run = await warmedUp();
    expect(run.calls.slice(0, 3).map(({ step, role }) => [step, role])).toEqual([
      [0, 'warmUp'],
      [1, 'warmUp'],
      [3, 'test'],
    ]);
    expect([question(run, 0), question(run, 1)]).toEqual([
      expect.stringContaining('by 10%'),
      expect.stringContaining('by -10%'),
    ]);
    expect(run.of('recall').filter(({ nextMove }) => nextMove !== undefined)).toHaveLength(2);
    expect(question(await warmedUp({ invertWarmUp: true }), 0)).toContain('by -10%');
  });

  it('trades and scores nothing, for baselines too, and its memory carries over', async () => {
    const run = await warmedUp();
    expect(run.result.fills[0].step).toBe(3);
    expect(run.result.metrics.totalReturn).toBeCloseTo(Math.log(80 / 77.77), 7);
    expect(run.result.baselines.buyAndHold.totalReturn).toBeCloseTo(Math.log(80 / 77.77), 7);
    expect(question(run, 3)).toContain('id 1, 2020-01-01: Because.');
  });

  it('takes whole days of intraday bars', async () => {
    const times = Array.from({ length: 48 }, (_, hour) => new Date(day(0) + hour * 3_600_000).toISOString());
    const hourly = marketOf({ X: Array(48).fill(5) }, {}, { times, calendar: HOURLY });
    const run = await invest(hourly, () => says('hold'), { options: { warmUpBars: null } });
    expect(run.setup).toMatchObject({ start: '2020-01-02', warmUpSteps: 24 });
    expect(question(run, 0)).toContain('1 hour later');
    const placed = await invest(hourly, () => says('hold'), {
      options: { warmUpBars: 5 },
      start: '2020-01-02',
    });
    expect(placed.setup.warmUpSteps).toBe(24);
  });

  it('takes the first third of a window that has no bars before it', async () => {
    expect((await warmedUp({}, {})).setup).toMatchObject({ start: '2020-01-04', warmUpSteps: 3 });
  });
});

describe('memory', () => {
  const news = [
    item(0, 'A cat naps'),
    item(0, 'Earnings and revenue rise'),
    item(0, 'Quarterly', '10-Q'),
    item(0, 'Annual', '10-K'),
  ];
  const market = marketOf({ X: [10, 11, 12, 13, 14, 15, 16] }, {}, { news });
  const recalled = (run, step) =>
    run.of('recall')[step].memories.map(({ layer, text }) => `${layer}: ${text}`);

  it("gets a day's news on the next, the most alike first, and filings in the deeper layers", async () => {
    const run = await invest(market, () => says('buy'));
    expect(recalled(run, 0)).toEqual([]);
    expect(recalled(run, 1)).toEqual([
      'short: Earnings and revenue rise',
      'short: A cat naps',
      'mid: Quarterly',
      'long: Annual',
      'reflection: Because.',
    ]);
    expect(run.of('recall')[1].measure).toBeNull();
    expect(run.of('reflection')[1].changes[0]).toBe('Not kept: it repeats reflection 1.');
    expect(
      recalled(await invest(market, () => says('buy'), { options: { filings: false } }), 1),
    ).toHaveLength(3);
  });

  it('credits the news that a winning decision cited, and debits that of a losing one', async () => {
    const layerOfCat = async (decision) => {
      const run = await invest(market, ({ step }) =>
        says(decision, step === 1 ? { short_memory_ids: [2] } : {}),
      );
      return run.of('recall')[5].memories.find(({ id }) => id === 2);
    };
    // Cited at step 1 and credited at step 4: (50 × 0.92³ ± 18) × 0.92.
    expect((await layerOfCat('buy')).importance).toBeCloseTo((50 * 0.92 ** 3 + 18) * 0.92, 9);
    expect((await layerOfCat('sell')).importance).toBeCloseTo((50 * 0.92 ** 3 - 18) * 0.92, 9);
  });

  it('uses the embedding model where one is named', async () => {
    const answer = ({ embed, messages }) => {
      if (!embed) return says('buy');
      return JSON.stringify(
        messages.map(({ content }) => (embed.against ? Number(content.includes('cat')) : packVector([1, 0]))),
      );
    };
    const run = await invest(market, answer, { options: { embeddingModel: 'embedder' } });
    expect(run.of('recall')[1].measure).toBe('embedder');
    expect(recalled(run, 1)[0]).toBe('short: A cat naps');
  });
});
