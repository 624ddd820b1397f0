import { readFileSync } from 'node:fs';
import { BUILT_IN } from '../../datasets/catalogue';
import { parseBuiltIn } from '../../datasets/parse';
import { assembleDataset, seriesOf } from '../market/dataset';
import { DAY_MS, isoDate } from '../market/time';

export const day = (index) => Date.UTC(2020, 0, 1) + index * DAY_MS;

/** A price, or [open, high, low, close, volume]. */
function toBar(row, time) {
  const [open, high = open, low = open, close = open, volume = 1_000_000] = [row].flat();
  return { time, open, high, low, close, volume };
}

export const HOURLY = { barMs: 3_600_000, barsPerDay: 24, barsPerYear: 8760 };

/** `rows` by symbol, one a day or at `times`; null is a day with no bar. `actions` by symbol, with `bar` for their day. */
export function marketOf(rows, actions = {}, { times = undefined, news = [], ...more } = {}) {
  const timeOf = (index) => (times ? Date.parse(times[index]) : day(index));
  const series = Object.entries(rows).map(([symbol, list]) =>
    seriesOf(
      symbol,
      list.flatMap((row, index) => (row === null ? [] : [toBar(row, timeOf(index))])),
      (actions[symbol] ?? []).map(({ bar, split = 1, dividend = 0 }) => ({
        time: timeOf(bar),
        split,
        dividend,
      })),
    ),
  );
  const last = Math.max(...Object.values(rows).map((list) => list.length)) - 1;
  const info = { ...BUILT_IN[0], id: 'test', name: 'Test', symbols: Object.keys(rows), windows: [] };
  return assembleDataset(
    { ...info, first: isoDate(timeOf(0)), last: isoDate(timeOf(last)), ...more },
    series,
    news,
  );
}

const FILES = { 'us-tech': 'datasets/us-tech/stocks.csv', sp500: 'datasets/sp500/sp500-2000.csv' };

export function builtIn(id) {
  return parseBuiltIn(
    BUILT_IN.find((info) => info.id === id),
    readFileSync(FILES[id], 'utf8'),
  );
}
