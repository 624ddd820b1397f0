import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { tradeProfits } from '../src/evaluation/trades';
import { barsOf, findSeries } from '../src/market/dataset';
import { isoDate, timesBetween } from '../src/market/time';
import { builtIn } from '../src/testing/markets';
import { buy, LLM, play, sell, stop, trade } from '../src/testing/play';
import { parseBuiltIn } from './parse';

const stocks = builtIn('us-tech');
const index = builtIn('sp500');

describe('the files', () => {
  it('hold the stock prices that bokeh-sampledata publishes a checksum for', () => {
    expect(createHash('sha256').update(readFileSync('datasets/us-tech/stocks.csv')).digest('hex')).toBe(
      'e73fe05d106b7da1abe8f947264c514afd02cef5c9db4864b9437c84d6bd6069',
    );
  });

  it.each([stocks, index])('$id has sound bars over its stated span and in every window', (dataset) => {
    expect([isoDate(dataset.times[0]), isoDate(dataset.times.at(-1))]).toEqual([dataset.first, dataset.last]);
    const unsound = dataset.series
      .flatMap(barsOf)
      .filter(
        ({ open, high, low, close, volume }) =>
          !(low > 0 && low <= Math.min(open, close) && high >= Math.max(open, close) && volume > 0),
      );
    expect(unsound).toEqual([]);
    for (const { start, end } of dataset.windows) {
      const times = timesBetween(dataset.times, start, end);
      expect([isoDate(times[0]), isoDate(times.at(-1))]).toEqual([start, end]);
    }
  });

  it("gives the index's record close of 19 February 2020 without storage noise", () => {
    expect(barsOf(index.series[0]).find(({ time }) => time === Date.parse('2020-02-19')).close).toBe(3386.15);
  });

  it('refuses a download that was cut short', () => {
    expect(() =>
      parseBuiltIn(index, readFileSync('datasets/sp500/sp500-2000.csv', 'utf8').slice(0, 9000)),
    ).toThrow(/incomplete/);
  });
});

describe('real splits and dividends', () => {
  it('finds the three splits and no other', () => {
    const splits = stocks.series.flatMap(({ symbol, actions }) =>
      actions
        .filter(({ split }) => split !== 1)
        .map(({ time, split }) => `${symbol} ${isoDate(time)} ${split}`),
    );
    expect(splits).toEqual(['AAPL 2000-06-21 2', 'AAPL 2005-02-28 2', 'MSFT 2003-02-18 2']);
  });

  it("finds Microsoft's $3.00 special dividend with its regular $0.08", () => {
    expect(findSeries(stocks, 'MSFT').actions).toContainEqual({
      time: Date.parse('2004-11-15'),
      split: 1,
      dividend: 3.08,
    });
  });

  // 100 shares bought at the first day's open and valued at the second day's close.
  const EVENTS = [
    ['AAPL', '2000-06-20', '2000-06-21', 200 * 5563 - 100 * 9850],
    ['AAPL', '2005-02-25', '2005-02-28', 200 * 4486 - 100 * 8962],
    ['MSFT', '2003-02-14', '2003-02-18', 200 * 2496 - 100 * 4725],
    ['MSFT', '2004-11-12', '2004-11-15', 100 * (2739 + 308) - 100 * 3016],
  ];

  it.each(EVENTS)('%s from %s to %s is no loss, and sets off no stop', async (symbol, start, end, profit) => {
    const open = barsOf(findSeries(stocks, symbol)).find(({ time }) => time === Date.parse(start)).open;
    const orders = [buy(0, 100, { symbol }), sell(0, 100, { symbol, ...stop(open * 0.95) })];
    const { log, result } = await trade(stocks, orders, { start, end });
    expect(log.equity[1]).toBe(10_000_000 + profit);
    expect(log.equity[1]).toBeGreaterThan(log.equity[0]);
    expect(tradeProfits(log)).toEqual([profit]);
    expect(result.fills).toHaveLength(1);
  });

  it.each(EVENTS)('%s from %s to %s is no loss to the baselines', async (symbol, start, end) => {
    const { log } = await trade(stocks, [], { start, end, symbols: [symbol] });
    expect(log.buyAndHold[1]).toBeGreaterThan(log.buyAndHold[0]);
    expect(log.momentum[1]).toBeGreaterThanOrEqual(log.momentum[0]);
  });

  it('shows the model restated bars after a split, and the dividend in its profit', async () => {
    const buyFirst =
      (symbol) =>
      ({ step }) =>
        JSON.stringify(step === 0 ? { action: 'buy', symbol, quantity: 100 } : { action: 'hold' });
    const run = (symbol, start, end) =>
      play(stocks, { symbols: [symbol], start, end, costs: 'none', agent: LLM }, buyFirst(symbol));
    const afterSplit = (await run('AAPL', '2005-02-25', '2005-02-28')).calls[1].messages[1].content;
    expect(afterSplit).toContain('AAPL split 2 for 1 at this open');
    expect(afterSplit).toContain('2005-02-25,44.81,44.955,44.095,44.495,32696800');
    // 100 × (27.35 + 3.08 − 30.16)
    const afterDividend = (await run('MSFT', '2004-11-12', '2004-11-15')).calls[1].messages[1].content;
    expect(afterDividend).toContain('The account received $308.00');
    expect(afterDividend).toContain('unrealised profit $27.00');
  });
});

describe('the modelled book is believable', () => {
  const DAYS = ['2001-03-01', '2003-09-02', '2006-05-01', '2008-10-15', '2010-06-01', '2012-10-01'];
  const cases = ['AAPL', 'MSFT', 'IBM'].flatMap((symbol) => DAYS.map((date) => [symbol, date]));

  it.each(cases)(
    '%s on %s: a few bp for a small order, some tens for a hundredth of a day',
    async (symbol, date) => {
      const bars = barsOf(findSeries(stocks, symbol));
      const at = bars.findIndex(({ time }) => time === Date.parse(date));
      const dailyVolume = bars.slice(at - 20, at).reduce((sum, bar) => sum + bar.volume, 0) / 20;
      const costBps = async (quantity) => {
        const { result } = await trade(stocks, [buy(0, quantity, { symbol })], {
          start: date,
          end: date,
          cash: 1e9,
          costs: 'us-retail',
        });
        return (
          (Object.values(result.costs).reduce((sum, cost) => sum + cost) / (quantity * bars[at].open)) * 1e4
        );
      };
      const small = await costBps(Math.round(10_000 / bars[at].open));
      const large = await costBps(Math.round(dailyVolume / 100));
      expect(small).toBeGreaterThan(1);
      expect(small).toBeLessThan(10);
      expect(large).toBeGreaterThan(10);
      expect(large).toBeLessThan(100);
    },
  );
});
