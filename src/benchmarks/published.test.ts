// The engine against figures from the papers, and from separate replays of the authors' files.
import { describe, expect, it } from 'vitest';
import { findImbalance } from '../evaluation/reconcile';
import { startingMoney } from '../evaluation/scoring';
import { checkSpec } from '../run/resolve';
import { play } from '../testing/play';
import { hasUpstream, upstreamDataset } from '../testing/upstream';

const run = async (spec) => play(await upstreamDataset(checkSpec(spec).dataset), spec);
const hold = async (spec) => (await run({ ...spec, agent: { kind: 'buy-and-hold' } })).result;
const near = (value, places) => expect.closeTo(value, places);

describe.skipIf(!hasUpstream)('StockBench buy-and-hold', () => {
  it('is the passive baseline of the paper', async () => {
    const { metrics, baselines } = await hold({ benchmark: 'stockbench' });
    const paper = {
      totalReturn: near(0.00378118, 8),
      maxDrawdown: near(0.15209681, 8),
      sortino: near(0.0154899, 6),
      sharpe: near(0.179269, 6),
    };
    expect(metrics).toMatchObject(paper);
    expect(baselines.buyAndHold).toMatchObject(paper);
  });

  it('gains its entry cost without it, and falls in the falling window', async () => {
    expect((await hold({ benchmark: 'stockbench', costs: 'none' })).metrics.totalReturn).toBeCloseTo(
      0.00408231,
      8,
    );
    expect((await hold({ benchmark: 'stockbench', window: 'falling' })).metrics).toMatchObject({
      totalReturn: near(-0.04338775, 8),
      maxDrawdown: near(0.17001217, 8),
    });
  });

  it('pays real fees, gets dividends and holds whole shares when realistic', async () => {
    const { result, of } = await run({
      benchmark: 'stockbench',
      realistic: true,
      agent: { kind: 'buy-and-hold' },
    });
    expect(result).toMatchObject({ convention: 'Textbook', costs: { fees: 20 } });
    expect(result.fills.every(({ quantity }) => Number.isInteger(quantity))).toBe(true);
    expect(of('dividend').some(({ cash }) => cash > 0)).toBe(true);
  });
});

describe.skipIf(!hasUpstream)('InvestorBench buy-and-hold', () => {
  it.each([
    ['MSFT', 15.340165, 1.038589, 24.980475, 9.428046],
    ['JNJ', 13.894677, 1.342863, 17.499716, 9.84746],
    ['HON', 33.25562, 2.346696, 23.96749, 9.194873],
    ['BTC', 21.821629, 0.683396, 37.426285, 20.795799],
    ['ETH', 4.528325, 0.145928, 41.817418, 29.888728],
  ])('%s, in its default window', async (symbol, cr, sr, av, mdd) => {
    expect((await hold({ benchmark: 'investorbench', symbols: [symbol] })).metrics).toMatchObject({
      totalReturn: near(cr / 100, 7),
      sharpe: near(sr, 5),
      volatility: near(av / 100, 7),
      maxDrawdown: near(mdd / 100, 7),
    });
  });

  it.each([
    ['MSFT', '2020-07-01', 0.15340165],
    ['BTC', '2023-02-11', 0.21821629],
    ['ETH', '2023-02-13', 0.04528325],
  ])('equals a model that always buys %s, after a warm-up from %s', async (symbol, first, cr) => {
    const spec = {
      benchmark: 'investorbench',
      symbols: [symbol],
      agent: { kind: 'llm', connection: '', model: 'm' },
    };
    const answer = () => '{"investment_decision": "buy", "summary_reason": "Up."}';
    const { result, log, calls } = await play(await upstreamDataset(checkSpec(spec).dataset), spec, answer);
    expect(log.time[0]).toBe(Date.parse(first));
    expect(calls).toHaveLength(log.time.length - 2);
    expect(result.metrics.totalReturn).toBeCloseTo(cr, 7);
    expect(result.baselines.buyAndHold.totalReturn).toBeCloseTo(cr, 7);
  });
});

// Market, model, last day, cash, equity, volatility, Sortino, drawdown.
const RECORDED = [
  ['us', 'MiniMax-M2', '2025-11-07', 74.7007, 10953.1773, 0.253851, 4.44029, 0.049245],
  ['us', 'claude-3.7-sonnet', '2025-11-07', 26.9403, 10310.1561, 0.217412, 1.12901, 0.081273],
  ['us', 'deepseek-chat-v3.1', '2025-11-07', 170.9445, 10839.032, 0.259438, 3.73305, 0.085796],
  ['us', 'gemini-2.5-flash', '2025-11-07', 1451.2643, 9994.3043, 0.220576, 0.08888, 0.077317],
  ['us', 'gpt-5', '2025-11-07', 71.75, 10156.39, 0.285801, 0.70209, 0.105504],
  ['us', 'qwen3-max', '2025-11-07', 7.5502, 10033.7897, 0.332146, 0.30921, 0.094343],
  ['cn', 'MiniMax-M2', '2025-11-07', 404.0, 101314.0, 0.067185, 1.00131, 0.021516],
  ['cn', 'MiniMax-M2', '2025-11-19', 309.0, 99275.0, 0.061312, -0.24685, 0.034919],
  ['cn', 'claude-3.7-sonnet', '2025-11-07', 119.0, 100845.0, 0.098443, 0.29433, 0.04493],
  ['cn', 'claude-3.7-sonnet', '2025-11-19', 1368.0, 101186.0, 0.096357, 0.33602, 0.04493],
  ['cn', 'deepseek-chat-v3.1', '2025-11-07', 11354.0, 98772.0, 0.100585, -0.18321, 0.058786],
  ['cn', 'deepseek-chat-v3.1', '2025-11-19', 53693.0, 98241.0, 0.089452, -0.24418, 0.058786],
  ['cn', 'gemini-2.5-flash', '2025-11-07', 92547.0, 98474.0, 0.083209, -0.29103, 0.04807],
  ['cn', 'gemini-2.5-flash', '2025-11-19', 10175.0, 100066.0, 0.077306, 0.04333, 0.04807],
  ['cn', 'gpt-5', '2025-11-07', 34015.0, 96472.0, 0.062315, -1.54263, 0.037773],
  ['cn', 'gpt-5', '2025-11-19', 412.0, 94977.0, 0.054687, -1.82865, 0.05199],
  ['cn', 'qwen3-max', '2025-11-07', 2753.0, 96138.0, 0.167575, -1.39759, 0.054905],
  ['cn', 'qwen3-max', '2025-11-19', 1339.0, 95445.0, 0.133686, -1.12096, 0.054905],
  ['crypto', 'MiniMax-M2', '2025-11-15', 0.344, 42610.9574, 0.412014, -4.29856, 0.165652],
  ['crypto', 'claude-3.7-sonnet', '2025-11-15', 1.0649, 42348.3234, 0.321842, -2.26761, 0.169312],
  ['crypto', 'deepseek-chat-v3.1', '2025-11-15', 9878.2095, 43910.9416, 0.285487, -2.84587, 0.14025],
  ['crypto', 'gemini-2.5-flash', '2025-11-15', 1.2506, 40684.8421, 0.462197, -5.55343, 0.201507],
  ['crypto', 'gpt-5', '2025-11-15', 1048.9748, 41795.0557, 0.409491, -4.37694, 0.179789],
  ['crypto', 'qwen3-max', '2025-11-15', 5183.0158, 41573.7935, 0.59895, -6.54185, 0.180283],
];

describe.skipIf(!hasUpstream)('AI-Trader', () => {
  const replay = (market, model, more) =>
    run({ benchmark: `ai-trader-${market}`, agent: { kind: 'recording', model }, ...more });

  it.each(RECORDED)(
    '%s, %s, to %s',
    async (market, model, end, cash, equity, volatility, sortino, maxDrawdown) => {
      const { result, log, setup } = await replay(market, model, { end });
      expect(result).toMatchObject({
        finalCash: near(cash, 4),
        finalEquity: near(equity, 3),
        metrics: {
          volatility: near(volatility, 5),
          sortino: near(sortino, 4),
          maxDrawdown: near(maxDrawdown, 5),
        },
      });
      expect(findImbalance(log, startingMoney({ setup }))).toBeUndefined();
    },
  );

  it("gives the paper's returns, and the daily volatility that its convention hides", async () => {
    const { result } = await replay('cn', 'MiniMax-M2', { window: 'paper' });
    expect(result.metrics).toMatchObject({
      totalReturn: near(0.0131, 4),
      volatility: near(0.0672, 4),
      maxDrawdown: near(0.0215, 4),
    });
    expect(result.textbook.volatility).toBeCloseTo(0.1265, 4);
    expect((await replay('crypto', 'deepseek-chat-v3.1')).result.metrics.totalReturn).toBeCloseTo(-0.1218, 4);
  });

  it.each([
    ['cn', {}, 0.016529779],
    ['cn-hourly', {}, 0.016529779],
    ['cn', { realistic: true }, 0.011280688],
    ['crypto', {}, -0.142970754],
    ['us', { end: '2025-11-06' }, 0.018702017],
    ['us', {}, 0.015471214],
  ])('the index of %s with %j', async (market, more, expected) => {
    expect(
      (await hold({ benchmark: `ai-trader-${market}`, ...more })).baselines.index.totalReturn,
    ).toBeCloseTo(expected, 6);
  });

  it('has no index for dates that the index does not cover', async () => {
    expect(
      (await hold({ benchmark: 'ai-trader-crypto', start: '2025-10-01' })).baselines.index,
    ).toBeUndefined();
  });

  it('charges a recording the costs that it is given, even into debt', async () => {
    const costs = { preset: 'cn-fees-only' };
    const { result } = await replay('cn', 'MiniMax-M2', { window: 'paper', costs });
    // Each of its 66 trades is under ¥20,000, so each pays at least the minimum of ¥5.
    expect(result.costs.fees).toBeGreaterThan(330);
    expect(result.finalCash).toBeCloseTo(404 - result.costs.fees, 6);
  });
});
