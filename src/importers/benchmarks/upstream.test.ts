import { describe, expect, test } from 'vitest';
import { findSeries } from '../../market/dataset';
import { timesBetween } from '../../market/time';
import { hasUpstream, upstreamDataset } from '../../testing/upstream';
import { PUBLISHED_HASHES } from './published';

function pricesIn({ windows: [{ start, end }] }, series, column) {
  return [...timesBetween(series.time, start, end)].map((time) => series[column][series.time.indexOf(time)]);
}

describe.skipIf(!hasUpstream)('the published archives', () => {
  test.each(Object.entries(PUBLISHED_HASHES))('%s converts as it always has', async (id, hash) => {
    const dataset = await upstreamDataset(id);
    expect(dataset).toMatchObject({ hash, origin: 'real' });
    expect(dataset.windows[0].id).toBe('paper');
    expect(dataset.notes.join()).toContain('may remember');
    expect(dataset.notes.join()).not.toContain('differs from that of');
  });

  test("StockBench's opens give the passive return of 0.378118%", async () => {
    const dataset = await upstreamDataset('stockbench');
    const opens = dataset.series.map((series) => pricesIn(dataset, series, 'open'));
    expect(opens.map(({ length }) => length)).toEqual(Array(20).fill(83));
    const growth = opens.reduce((sum, prices) => sum + prices.at(-1) / prices[0], 0) / 20;
    expect(growth / 1.0003 - 1).toBeCloseTo(0.00378118, 8);
  });

  test('StockBench keeps each filing of a story, and share counts where there is a dividend', async () => {
    const dataset = await upstreamDataset('stockbench');
    expect(dataset.news.flatMap(({ symbols }) => symbols)).toHaveLength(5523);
    const uncounted = dataset.series.filter(({ sharesOutstanding }) => !sharesOutstanding);
    expect(uncounted.map(({ symbol }) => symbol)).toEqual(['BA', 'AMZN']);
    // Apple had about 14.9 billion shares in 2025, and Microsoft 7.4 billion.
    expect(findSeries(dataset, 'AAPL').sharesOutstanding / 14.9e9).toBeCloseTo(1, 1);
    expect(findSeries(dataset, 'MSFT').sharesOutstanding / 7.4e9).toBeCloseTo(1, 1);
  });

  test.each([
    ['msft', 149, 0.15340165],
    ['jnj', 149, 0.13894677],
    ['hon', 149, 0.3325562],
    ['btc', 215, 0.21821629],
    ['eth', 187, 0.04528325],
  ])("InvestorBench's %s gives the published log return", async (asset, rows, expected) => {
    const dataset = await upstreamDataset(`investorbench-${asset}`);
    const closes = pricesIn(dataset, dataset.series[0], 'close');
    expect(closes).toHaveLength(rows);
    expect(Math.log(closes.at(-1) / closes[0])).toBeCloseTo(expected, 8);
    expect(dataset.news.filter(({ headline }) => headline.length > 160)).toEqual([]);
  });
});
