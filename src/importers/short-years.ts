import { DAY_MS } from '../market/time';
import type { DateOrder } from './options';
import { rowName } from './report';
import { kindOf } from './roles';
import { readStamp, YEAR_LAST } from './stamps';
import { rowsOf, type Table } from './table';

const SAMPLED_DATES = 400;
const YEAR_MS = 360 * DAY_MS;
const QUARTER_MS = 95 * DAY_MS;

/** Where a file of dates such as 24-01-15 has its year. */
export interface YearPlace {
  shown?: 'first' | 'last';
  /** The first cell that reads both ways. */
  doubt?: { cell: string; place: string };
}

/** The date alone, if its year has two digits. */
function shortDate(cell = ''): string | undefined {
  const [, first, , second, last] = YEAR_LAST.exec(cell.replace(/^\D+/, '')) ?? [];
  return last?.length === 2 ? `${first}-${second}-${last}` : undefined;
}

const read = (date: string, order: DateOrder): number | undefined => readStamp(date, () => order)?.wall;

function usualGap(times: number[]): number {
  const gaps = times.slice(1).map((time, at) => Math.abs(time - times[at]));
  return gaps.sort((a, b) => a - b)[gaps.length >> 1];
}

/** Years apart, yet not as yearly bars are: one to a year, at the turn of a month. */
function isAbsurd(times: number[]): boolean {
  const dates = times.map((time) => new Date(time));
  const couldBeYearly =
    new Set(dates.map((date) => date.getUTCFullYear())).size === dates.length &&
    dates.every((date) => date.getUTCDate() <= 4 || date.getUTCDate() >= 28);
  return usualGap(times) >= YEAR_MS && !couldBeYearly;
}

/** Bars follow one another closely, and a day taken for the year flings them years apart. */
function bySpacing(dates: string[]): YearPlace['shown'] {
  const [yearFirst, ...others] = (['year-first', 'day-first', 'month-first'] as const).map((order) =>
    dates.flatMap((date) => read(date, order) ?? []),
  );
  const yearLast = others.filter(({ length }) => length === Math.max(others[0].length, others[1].length));
  if (usualGap(yearFirst) <= QUARTER_MS && yearLast.every(isAbsurd)) return 'first';
  return isAbsurd(yearFirst) && yearLast.some((times) => usualGap(times) <= QUARTER_MS) ? 'last' : undefined;
}

/** Undefined unless the file writes years with two digits. */
export function placeYear(table: Table): YearPlace | undefined {
  const column = table.columns.indexOf('time');
  if (!table.sample.some(({ cells }) => shortDate(cells[column]))) return undefined;
  const seen = new Set<string>();
  const doubtful: string[] = [];
  let doubt: YearPlace['doubt'];
  let lead = 0;
  for (const { cells, line } of rowsOf(table)) {
    const date = shortDate(cells[column]);
    if (!date || seen.has(date)) continue;
    const first = read(date, 'year-first') !== undefined;
    const last = (read(date, 'day-first') ?? read(date, 'month-first')) !== undefined;
    lead += Number(first) - Number(last);
    if (first && last) {
      doubtful.push(date);
      doubt ??= { cell: cells[column], place: rowName(table.file.name, line) };
    }
    if (seen.add(date).size === SAMPLED_DATES) break;
  }
  // One cell may be mistyped. News and dividends may well be a year apart, so their spacing shows nothing.
  const spaced = Math.abs(lead) < 2 && kindOf(table.columns) === 'prices' ? bySpacing(doubtful) : undefined;
  return { shown: spaced ?? (lead > 0 ? 'first' : lead < 0 ? 'last' : undefined), doubt };
}
