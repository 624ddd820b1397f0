import { readFileSync } from 'node:fs';
import { BUILT_IN } from '../../datasets/catalogue';
import { parseBuiltIn } from '../../datasets/parse';
import { assembleDataset, seriesOf } from '../market/dataset';
import { DAY_MS, isoDate } from '../market/time';

export const day = (index) => Date.UTC(2020, 0, 1) + index * DAY_MS;

/** A price, or [open, high, low, close, volume]. */
function toBar(row, index) {
  const [open, high = open, low = open, close = open, volume = 1_000_000] = [row].flat();
  return { time: day(index), open, high, low, close, volume };
}

/** `rows` by symbol, one a day; null is a day with no bar. `actions` by symbol, with `bar` for their day. */
export function marketOf(rows, actions = {}) {
  const series = Object.entries(rows).map(([symbol, list]) =>
    seriesOf(
      symbol,
      list.flatMap((row, index) => (row === null ? [] : [toBar(row, index)])),
      (actions[symbol] ?? []).map(({ bar, split = 1, dividend = 0 }) => ({
        time: day(bar),
        split,
        dividend,
      })),
    ),
  );
  const last = Math.max(...Object.values(rows).map((list) => list.length)) - 1;
  const info = { ...BUILT_IN[0], id: 'test', name: 'Test', symbols: Object.keys(rows), windows: [] };
  return assembleDataset({ ...info, first: isoDate(day(0)), last: isoDate(day(last)) }, series);
}

const FILES = { 'us-tech': 'datasets/us-tech/stocks.csv', sp500: 'datasets/sp500/sp500-2000.csv' };

export function builtIn(id) {
  return parseBuiltIn(
    BUILT_IN.find((info) => info.id === id),
    readFileSync(FILES[id], 'utf8'),
  );
}
