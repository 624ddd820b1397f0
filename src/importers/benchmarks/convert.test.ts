import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPack, writePack } from '../../../datasets/pack';
import { barsOf, findSeries } from '../../market/dataset';
import {
  convertedFrom,
  investorBenchFiles,
  MADE_UP,
  parquetBar,
  stockBenchFiles,
  zipOf,
} from '../../testing/archives';
import { openArchive } from './archive';
import { convertArchive } from './convert';
import { splitHeadline } from './investorbench/headline';

describe('an archive', () => {
  test.each(Object.keys(MADE_UP))('of %s is known by its contents, under any top folder', (source) => {
    for (const top of ['', 'a/', 'Downloads/a b/'])
      expect(openArchive('x.zip', zipOf(MADE_UP[source](), top)).source).toBe(source);
  });

  test("is not a user's own zip, or other bytes", () => {
    expect(openArchive('x.zip', zipOf({ 'data/btc.json': {}, 'BTC.csv': 'date,close' }))).toBeUndefined();
    expect(openArchive('x.zip', zipOf(investorBenchFiles()).slice(0, -30))).toBeUndefined();
    expect(openArchive('x.zip', new Uint8Array(3))).toBeUndefined();
  });

  test('is read from its root, not from copies deeper down', async () => {
    const copies = Object.keys(investorBenchFiles()).map((path) => [`docs/${path}`, 'not JSON']);
    expect(await convertedFrom({ ...Object.fromEntries(copies), ...investorBenchFiles() })).toHaveLength(7);
  });

  /** Makes the zip's directory state another size for a file. */
  function withStatedSize(zip, path, size) {
    const at = Buffer.from(zip).lastIndexOf(`repository-0123abc/${path}`) - 46;
    new DataView(zip.buffer).setUint32(at + 24, size, true);
    return convertArchive(openArchive('x.zip', zip));
  }

  test('unpacks only what it needs, and no more than a limit', async () => {
    expect(await withStatedSize(zipOf(investorBenchFiles()), 'main.py', 4e9)).toHaveLength(7);
    await expect(withStatedSize(zipOf(investorBenchFiles()), 'data/jnj.json', 4e9)).rejects.toThrow(
      'x.zip: data/jnj.json is too large',
    );
    await expect(withStatedSize(zipOf(investorBenchFiles()), 'data/jnj.json', 20)).rejects.toThrow(
      'data/jnj.json cannot be unpacked',
    );
  });

  test('with any one byte changed gives the same data or an error that names it', async () => {
    const zip = zipOf(investorBenchFiles());
    const hashesOf = async (archive) => (await convertArchive(archive)).map(({ hash }) => hash).join();
    const whole = await hashesOf(openArchive('x.zip', zip));
    for (let at = 0; at < zip.length; at += 3) {
      const archive = openArchive('x.zip', zip.with(at, zip[at] ^ 1));
      const outcome = archive && (await hashesOf(archive).catch(({ message }) => message));
      if (archive && outcome !== whole) expect(outcome).toMatch(/^x\.zip: data\/\w+\.json (cannot be|is) /);
    }
  });

  const bar = 'storage/parquet/V/day/2025-03-03.parquet';
  test.each([
    ['stockbench', bar, 'junk', 'cannot be read as Parquet'],
    ['stockbench', bar, parquetBar('2025-03-05', 9), 'holds the bar of another day'],
    ['stockbench', bar, parquetBar('2025-03-03', -4), 'is not as expected (0.open'],
    ['stockbench', 'storage/cache/corporate_actions/V.dividends.json', undefined, 'is missing'],
    [
      'stockbench',
      'storage/cache/news_by_day/V/2025-03-03.json',
      { items: [{ id: 1, title: 'A', published_utc: '2025-03-03T08:00:00' }] },
      'is not as expected (items.0',
    ],
    ['investorbench', 'data/eth.json', '{"2020', 'is not valid JSON'],
    ['investorbench', 'data/eth.json', {}, 'holds no prices'],
    [
      'investorbench',
      'data/eth.json',
      { '2020-10-01': { prices: null } },
      'is not as expected (2020-10-01.prices',
    ],
    ['ai-trader', 'data/merged.jsonl', '\n{"Meta', ', line 2, is not valid JSON'],
    ['ai-trader', 'data/merged.jsonl', '', 'holds no prices'],
    [
      'ai-trader',
      'data/Adaily_prices_QQQ.json',
      { 'Meta Data': { '2. Symbol': 'QQQ' } },
      'is not as expected (expected a time series',
    ],
  ])('of %s names a bad %s (%#)', async (source, path, content, problem) => {
    await expect(convertedFrom({ ...MADE_UP[source](), [path]: content })).rejects.toThrow(
      `made-up.zip: ${path} ${problem}`.replace(' ,', ','),
    );
  });

  test.each(Object.keys(MADE_UP))(
    'of %s comes back whole from its packs, marked as unpublished',
    async (source) => {
      for (const dataset of await convertedFrom(MADE_UP[source]())) {
        expect(dataset.notes[0]).toContain('may not give the published figures');
        expect(readPack(dataset.name, writePack(dataset))).toEqual(dataset);
      }
    },
  );
});

describe('StockBench', () => {
  const convert = async (files) => (await convertedFrom({ ...stockBenchFiles(), ...files }))[0];

  test('has twenty stocks in order, with doubles or whole numbers for columns', async () => {
    const dataset = await convert({});
    expect(dataset.symbols.join(' ')).toBe(
      'GS MSFT HD V SHW CAT MCD UNH AXP AMGN TRV CRM JPM IBM HON BA AMZN AAPL PG JNJ',
    );
    expect(barsOf(dataset.series[0])).toEqual([
      { time: Date.parse('2025-03-03'), open: 100, high: 102, low: 99, close: 101, volume: 1000 },
      { time: Date.parse('2025-03-04'), open: 102.5, high: 104.5, low: 101.5, close: 103.5, volume: 2000 },
    ]);
  });

  test('keeps dividends from 400 days before the first bar to the last', async () => {
    const dates = ['2025-03-05', '2025-03-04', '2025-03-04', '2024-01-28', '2024-01-27'];
    const { series } = await convert({
      'storage/cache/corporate_actions/GS.dividends.json': dates.map((date) => ({
        ex_dividend_date: date,
        cash_amount: 0.5,
      })),
    });
    expect(series[0].actions).toEqual([
      { time: Date.parse('2024-01-28'), split: 1, dividend: 0.5 },
      { time: Date.parse('2025-03-04'), split: 1, dividend: 1 },
    ]);
  });

  test('times news in true UTC, and merges a story that two stocks share', async () => {
    const time = Date.parse('2025-03-03T20:00Z');
    const finnhub = {
      id: 1,
      title: 'A',
      description: 'B',
      published_utc: '2025-03-04T04:00:00',
      datetime: time / 1000,
    };
    const polygon = { id: '1', title: 'C', description: '', published_utc: '2025-03-03T19:00:00Z' };
    const { news } = await convert({
      'storage/cache/news_by_day/GS/2025-03-04.json': { items: [finnhub] },
      'storage/cache/news_by_day/V/2025-03-04.json': { items: [finnhub, finnhub, polygon] },
    });
    expect(news).toEqual([
      { time: time - 3_600_000, kind: 'news', symbols: ['V'], headline: 'C' },
      { time, kind: 'news', symbols: ['GS', 'V'], headline: 'A', summary: 'B' },
    ]);
  });

  test('takes the median share count of the snapshots whose implied price is believable', async () => {
    // $2 a year at a yield of 2% implies $100, which is within 2% of a high of 99 but not of 97.
    const snapshot = (market_cap, more = {}) => ({
      market_cap,
      quarterly_dividend: 0.5,
      dividend_yield: 200,
      week_52_low: 50,
      week_52_high: 99,
      ...more,
    });
    const dataset = await convert({
      'storage/cache/stock_indicators/V_2025-03-01.json': snapshot(1e9),
      'storage/cache/stock_indicators/V_2025-03-02.json': snapshot(9e9),
      'storage/cache/stock_indicators/V_2025-03-03.json': snapshot(2e9),
      'storage/cache/stock_indicators/V_2025-03-04.json': snapshot(8e9, { week_52_high: 97 }),
      'storage/cache/stock_indicators/BA_2025-03-04.json': snapshot(1e9, {
        quarterly_dividend: 0,
        dividend_yield: 0,
      }),
    });
    expect(findSeries(dataset, 'V')).toMatchObject({ name: 'Visa', sharesOutstanding: 2e7 });
    expect(findSeries(dataset, 'BA')).not.toHaveProperty('sharesOutstanding');
  });
});

describe('InvestorBench', () => {
  test("has flat bars, and each text once at its day's end", async () => {
    const story = 'Acme Inc. sold U.S. plants. It did well. (Sentiment: positive)';
    const datasets = await convertedFrom({
      ...investorBenchFiles(),
      'data/msft.json': {
        '2020-10-01': { prices: 7, news: [story, story], '10k': ['A year.'], '10q': ['A quarter.'] },
      },
    });
    const [msft] = datasets;
    const common = { time: Date.parse('2020-10-01T23:59:59.999Z'), symbols: ['MSFT'] };
    expect(barsOf(msft.series[0])).toEqual([
      { time: Date.parse('2020-10-01'), open: 7, high: 7, low: 7, close: 7, volume: 0 },
    ]);
    expect(msft.news).toEqual([
      {
        ...common,
        kind: 'news',
        headline: 'Acme Inc. sold U.S. plants.',
        summary: 'It did well. (Sentiment: positive)',
      },
      { ...common, kind: '10-Q', headline: 'A quarter.' },
      { ...common, kind: '10-K', headline: 'A year.' },
    ]);
    expect(datasets[5]).toMatchObject({
      id: 'investorbench-btc',
      symbols: ['BTC'],
      venue: 'crypto-spot',
      calendar: { barsPerYear: 365 },
    });
  });

  test('a headline is short, and joins its summary to give the text back', () => {
    const words = fc.array(fc.constantFrom('word', 'end.', 'Inc.', '', 'why?', 'x'.repeat(70)), {
      maxLength: 60,
    });
    fc.assert(
      fc.property(words, (list) => {
        const text = ['A', ...list, 'z'].join(' ');
        const { headline, summary } = splitHeadline(text);
        expect(summary === undefined ? headline : `${headline} ${summary}`).toBe(text);
        expect(headline.length).toBeLessThanOrEqual(160);
      }),
      { seed: 1 },
    );
  });
});
