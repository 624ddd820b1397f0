import type { Series } from '../market/dataset';
import { isoStamp } from '../market/time';
import { type Report, rowName } from './report';
import { FIELD, type Sheet } from './sheet';

const VALUES = ['close', 'open', 'high', 'low', 'volume'] as const;

export interface TimedSheet {
  sheet: Sheet;
  /** The start of each row's bar. */
  times: Float64Array;
}

/** One symbol's bars in order. Bars with only a close still have NaN for the rest. */
export interface Draft {
  series: Series;
  adjClose: Float64Array;
  preClose: Float64Array;
  /** An exporter that may have taken dividends out of the prices wrote them. */
  mayBeRestated: boolean;
  startsOnSunday: boolean;
  /** Its long bars are closes alone, dated by the ends of their periods. */
  keepsEndStamps?: boolean;
}

/** Sorts one symbol's rows, from however many files, and leaves one for each time: the first. */
export function merge(parts: TimedSheet[], barMs: number, report: Report): Draft {
  const { symbol } = parts[0].sheet;
  const total = parts.reduce((sum, { times }) => sum + times.length, 0);
  const times = new Float64Array(total);
  const owners = new Uint16Array(total);
  const starts: number[] = [];
  let filled = 0;
  parts.forEach((part, owner) => {
    starts.push(filled);
    times.set(part.times, filled);
    owners.fill(owner, filled, filled + part.times.length);
    filled += part.times.length;
  });
  const sheetOf = (row: number): Sheet => parts[owners[row]].sheet;
  const value = (row: number, name: keyof typeof FIELD): number =>
    sheetOf(row).get(row - starts[owners[row]], FIELD[name]);
  const place = (row: number): string => rowName(sheetOf(row).file, value(row, 'line'));

  const kept: number[] = [];
  for (const row of [...times.keys()].sort((a, b) => times[a] - times[b])) {
    const first = kept.at(-1);
    if (first === undefined || times[row] !== times[first]) {
      kept.push(row);
      continue;
    }
    const differs = VALUES.find((name) => !Object.is(value(row, name), value(first, name)));
    if (!differs) report.warn('Dropped duplicate rows that repeat others exactly', place(row));
    else
      report.fault(
        place(row),
        `a conflicting duplicate of ${symbol} at ${isoStamp(times[row], barMs)}: its ${differs} is ${value(row, differs)}, but ${place(first)} has ${value(first, differs)}.`,
        'Keep one of them.',
      );
  }

  const column = (read: (row: number) => number): Float64Array =>
    new Float64Array(kept.length).map((_, bar) => read(kept[bar]));
  const [close, open, high, low, volume] = VALUES.map((name) => column((row) => value(row, name)));
  return {
    series: { symbol, time: column((row) => times[row]), open, high, low, close, volume, actions: [] },
    adjClose: column((row) => value(row, 'adjClose')),
    preClose: column((row) => value(row, 'preClose')),
    startsOnSunday: parts.every(({ sheet }) => sheet.layout.startsOnSunday),
    mayBeRestated: parts.some(({ sheet }) => sheet.layout.restatesPrices),
  };
}
