import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { barAt, findSeries } from '../../../market/dataset';
import { isoDate } from '../../../market/time';
import { hasUpstream, upstreamDataset } from '../../../testing/upstream';

// An independent audit of the 18 published runs. It quotes the source's data, so it is not committed.
const ORACLE = '../shared/specs/ai-trader-oracle.json';
const oracle = existsSync(ORACLE) && JSON.parse(readFileSync(ORACLE, 'utf8'));
const IDS = ['us', 'cn', 'cn-hourly', 'crypto'].map((market) => `ai-trader-${market}`);

const sum = (values) => values.reduce((total, value) => total + value, 0);
const mean = (values) => sum(values) / values.length;
const deviation = (values) => Math.sqrt(mean(values.map((value) => (value - mean(values)) ** 2)));

/** The account after each line up to `end`, from the trades alone. */
function replay(dataset, recording, end) {
  const account = { cash: recording.cash, holdings: {} };
  const points = [recording.cash];
  for (const { time, trade, abandoned } of recording.lines.filter((line) => isoDate(line.time) <= end)) {
    if (trade) {
      const change = trade.side === 'buy' ? trade.quantity : -trade.quantity;
      account.cash -= change * trade.price;
      account.holdings[trade.symbol] = Number(((account.holdings[trade.symbol] ?? 0) + change).toFixed(8));
      if (account.holdings[trade.symbol] === 0) delete account.holdings[trade.symbol];
    }
    const { cash, holdings } = abandoned ?? account;
    const values = Object.entries(holdings).map(([symbol, quantity]) => {
      const series = findSeries(dataset, symbol);
      return quantity * series.close[series.time.indexOf(time)];
    });
    points.push(cash + sum(values));
  }
  return { ...account, points };
}

async function* oracleWindows() {
  const datasets = await Promise.all(IDS.map(upstreamDataset));
  for (const run of oracle.runs) {
    const dataset = datasets.find(({ id }) => id === `ai-trader-${run.market}`);
    const recording = dataset.recordings.find(({ model }) => model === run.model);
    for (const [name, expected] of Object.entries(run.windows)) {
      const { end } = dataset.windows.find(({ id }) => id === name);
      yield { label: `${run.market} ${run.model} ${name}`, dataset, recording, end, expected };
    }
  }
}

const atBars = (recording, pattern) =>
  recording.anomalies.filter(({ time, text }) => time !== null && pattern.test(text));

describe.skipIf(!hasUpstream || !oracle)('against the oracle', () => {
  test('every published run replays to its account and figures', async () => {
    let windows = 0;
    for await (const { label, dataset, recording, end, expected } of oracleWindows()) {
      const { cash, holdings, points } = replay(dataset, recording, end);
      const returns = points.slice(1).map((value, index) => value / points[index] - 1);
      const root = Math.sqrt(expected.periodsPerYear);
      const falls = points
        .slice(1)
        .map((value, index) => value / Math.max(...points.slice(1, index + 2)) - 1);
      expect(holdings, label).toEqual(expected.finalHoldings);
      expect(cash, label).toBeCloseTo(expected.finalCash, 4);
      expect(points.length, label).toBe(expected.points);
      expect(points.at(-1), label).toBeCloseTo(expected.finalEquity, 4);
      expect(deviation(returns) * root, label).toBeCloseTo(expected.Vol, 8);
      expect((mean(returns) / deviation(returns.filter((r) => r < 0))) * root, label).toBeCloseTo(
        expected.Sortino,
        7,
      );
      expect(Math.min(...falls), label).toBeCloseTo(expected.MDD, 8);
      windows++;
    }
    expect(windows).toBe(18 + 6);
  });

  test('the anomalies are found on the same lines', async () => {
    for await (const { label, recording, end, expected } of oracleWindows()) {
      const found = (pattern) => atBars(recording, pattern).filter(({ time }) => isoDate(time) <= end);
      const lines = (pattern) => found(pattern).map(({ text }) => Number(/line (\d+)/.exec(text)[1]));
      const detected = {
        dailyOpenFillLines: lines(/day's opening price/),
        revisedPriceLines: lines(/revised/),
        duplicateIdLines: lines(/was used before/),
        forkLines: lines(/restarts/),
        orphanedTradeLines: lines(/thrown away/),
        starBuysUnder200: found(/STAR/).length,
        barsWithoutRecord: found(/no line/).map(({ time }) => isoDate(time)),
        sameDaySales: lines(/T\+1/),
      };
      const present = Object.entries(detected).filter(([, value]) => value.length ?? value);
      expect(Object.fromEntries(present), label).toEqual(expected.anomalies);
      expect(found(/zero/), label).toHaveLength(expected.zeroAmountOrders);
    }
  });

  test('the indices give their returns', async () => {
    const markets = { QQQ: 'us', 'SSE-50': 'cn', CD5: 'crypto' };
    for (const { name, start, end, startAt, CR } of oracle.baselines) {
      const { index } = await upstreamDataset(`ai-trader-${markets[name]}`);
      const dates = [...index.time].map(isoDate);
      const from = index[startAt][dates.indexOf(start.slice(0, 10))];
      expect(index.symbol).toBe(name);
      expect(index.close[dates.lastIndexOf(end.slice(0, 10))] / from - 1, name).toBeCloseTo(CR, 8);
    }
  });
});

describe.skipIf(!hasUpstream)("AI-Trader's archive", () => {
  test('holds four markets and 26 runs', async () => {
    const datasets = await Promise.all(IDS.map(upstreamDataset));
    expect(
      datasets.map(({ symbols, times, index, recorded }) => [
        symbols.length,
        times.length,
        index.time.length,
        recorded.length,
      ]),
    ).toEqual([
      [101, 174, 174, 6],
      [50, 30, 31, 7],
      [50, 120, 31, 7],
      [10, 356, 15, 6],
    ]);
    const [us, , hourly] = datasets;
    expect(barAt(us.series[0], 0).time).toBe(Date.parse('2025-10-01T10:00-04:00'));
    expect(us.times.at(-1)).toBe(Date.parse('2025-11-10T15:00-05:00'));
    const trades = ({ model, lines }) => [model, lines.filter(({ trade }) => trade).length];
    expect(Object.fromEntries(hourly.recordings.map(trades))).toEqual({
      'MiniMax-M2': 533,
      'claude-3.7-sonnet': 418,
      'deepseek-chat-v3.1': 538,
      'gemini-2.5-flash': 528,
      'glm-4.6': 709,
      'gpt-5': 418,
      'qwen3-max': 288,
    });
  });

  test.each([
    ['us', /day's opening price/, 322],
    ['us', /revised/, 15],
    ['crypto', /thrown away/, 23],
    ['cn-hourly', /T\+1/, 431],
    ['cn-hourly', /filled at/, 0],
    ['cn', /after its trading date/, 203],
    ['cn', /gpt-5's ledger|MiniMax-M2's log/, 2],
  ])('%s has the audited number of %s', async (market, pattern, count) => {
    const { recordings } = await upstreamDataset(`ai-trader-${market}`);
    expect(recordings.flatMap((recording) => atBars(recording, pattern))).toHaveLength(count);
  });

  test('has 12 orders for nothing and 8 unpublished runs', async () => {
    const runs = (await Promise.all(IDS.map(upstreamDataset))).flatMap(({ recordings }) => recordings);
    expect(runs.flatMap((recording) => atBars(recording, /zero/))).toHaveLength(12);
    expect(
      runs.filter(({ anomalies }) => anomalies.some(({ text }) => /not in the paper/.test(text))),
    ).toHaveLength(8);
  });

  test("shows that GPT-5 knew 6 October's close, beside that day's trades", async () => {
    const gpt = (await upstreamDataset('ai-trader-us')).recordings.find(({ model }) => model === 'gpt-5');
    const thatDay = (list) => list.map(({ time }) => time).filter((time) => isoDate(time) === '2025-10-06');
    const traded = thatDay(gpt.lines.filter(({ trade }) => trade));
    expect(traded).toEqual([Date.parse('2025-10-06T10:00-04:00'), Date.parse('2025-10-06T15:00-04:00')]);
    expect(thatDay(gpt.reasoning)).toEqual(traded);
    expect(thatDay(atBars(gpt, /closing prices/))).toEqual(traded);
  });
});
