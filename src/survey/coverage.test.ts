import { describe, expect, it } from 'vitest';
import { generate } from '../generator/generate';
import { assembleDataset, barsOf, seriesOf } from '../market/dataset';
import { isoDate } from '../market/time';
import { builtIn, day, marketOf } from '../testing/markets';
import { chartBarsOf, MOST_CANDLES } from './chart-bars';
import { MOST_GAPS, surveyOf } from './coverage';
import { NEWS_PER_PAGE, newsPageOf } from './news-page';

function without(dataset, dropped) {
  const kept = (series) => barsOf(series).filter((_, index) => !dropped(index));
  return assembleDataset(
    dataset,
    dataset.series.map((series) => seriesOf(series.symbol, kept(series))),
  );
}

describe('gaps', () => {
  it('are bars that other symbols have, but not those before a listing or after the last', () => {
    const { coverage, gaps } = surveyOf(
      marketOf({ A: [1, 1, 1, 1, 1, 1, 1], B: [null, 1, null, null, 1, 1], C: [] }),
    );
    expect(gaps).toEqual([{ symbol: 'B', after: day(1), before: day(4), bars: 2 }]);
    expect(coverage[1]).toEqual({
      symbol: 'B',
      span: { first: day(1), last: day(5) },
      bars: 3,
      missing: 2,
      strip: [0, 1, 0, 0, 1, 1, 0],
    });
    expect(coverage[2]).toMatchObject({ span: null, bars: 0, missing: 0 });
  });

  it('find the four days that New York was shut in September 2001', () => {
    const [{ symbol, after, before, bars }] = surveyOf(builtIn('sp500')).gaps;
    expect([symbol, isoDate(after), isoDate(before), bars]).toEqual([null, '2001-09-10', '2001-09-17', 4]);
  });

  it.each([
    ['us-stocks', '5m', 78],
    ['us-stocks', '1h', 7],
    ['cn-a-shares', '15m', 16],
    ['crypto-spot', '1h', 24],
  ])('on %s at %s are not nights, lunches or weekends', (venue, interval, perDay) => {
    const whole = generate({ venue, interval, days: 10, symbols: 1 });
    expect(surveyOf(whole).gaps).toEqual([]);
    // The whole third day, which is a Friday for stocks, and two bars of the sixth.
    const holed = without(
      whole,
      (bar) => Math.floor(bar / perDay) === 2 || [1, 2].includes(bar - 5 * perDay),
    );
    expect(surveyOf(holed).gaps.map(({ bars }) => bars)).toEqual([perDay, 2]);
  });

  it('are all counted when too many to list', () => {
    const hours = generate({ venue: 'crypto-spot', interval: '1h', days: 50, symbols: 1 });
    const { gaps, gapCount } = surveyOf(without(hours, (bar) => bar % 4 === 1));
    expect([gaps.length, gapCount]).toEqual([MOST_GAPS, 300]);
  });
});

describe('views of a long dataset', () => {
  const dataset = generate({ venue: 'crypto-spot', interval: '1m', days: 29, symbols: 2 });
  const [series] = dataset.series;
  const all = { symbol: series.symbol, start: dataset.first, end: dataset.last };

  it('merge bars without losing an extreme or any volume', () => {
    const { candles, bars, barsPerCandle } = chartBarsOf(dataset, all);
    expect([bars, barsPerCandle]).toEqual([29 * 1440, 21]);
    expect(candles.length).toBeLessThanOrEqual(MOST_CANDLES);
    expect([candles[0].open, candles.at(-1).close]).toEqual([series.open[0], series.close.at(-1)]);
    expect(Math.max(...candles.map(({ high }) => high))).toBe(Math.max(...series.high));
    expect(Math.min(...candles.map(({ low }) => low))).toBe(Math.min(...series.low));
    expect(candles.reduce((sum, { volume }) => sum + volume, 0)).toBeCloseTo(
      series.volume.reduce((a, b) => a + b),
      2,
    );
  });

  it('leave a short span as it is', () => {
    expect(chartBarsOf(dataset, { ...all, end: all.start }).candles).toEqual(barsOf(series).slice(0, 1440));
  });

  it("page through one symbol's news and the market's", () => {
    const wanted = dataset.news.filter(({ symbols }) => !symbols.includes(dataset.symbols[1]));
    expect(wanted.length).toBeGreaterThan(2 * NEWS_PER_PAGE);
    expect(newsPageOf(dataset, { ...all, page: 1 })).toEqual({
      items: wanted.slice(NEWS_PER_PAGE, 2 * NEWS_PER_PAGE),
      count: wanted.length,
    });
  });
});
