import { DAY_MS, MINUTE_MS } from '../market/time';
import type { DateOrder } from './options';

/** A moment as a file writes it. */
export interface Stamp {
  /** The date and time shown, as if they were UTC. */
  wall: number;
  /** Milliseconds ahead of UTC; NaN where the file states no zone. */
  offset: number;
  form: 'date' | 'clock' | 'epoch';
}

const YEAR_FIRST = /^(\d{4})\s*[-/.年]\s*(\d{1,2})\s*[-/.月]\s*(\d{1,2})日?(?!\d)(.*)$/;
export const YEAR_LAST = /^(\d{1,2})([-/.]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?!\d)(.*)$/;
const PACKED = /^((?:19|20)\d\d)(\d\d)(\d\d)((?:[T\s].*|\d{2}|\d{4}|\d{6})?)(?:\.0+)?$/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+/i;
const DAY_NAME = /^(\d{1,2})(?:st|nd|rd|th|\.)?[-\s/]*(\p{L}{3,})\.?[-\s/,]*(\d{4}|\d{2})(?!\d)(.*)$/iu;
const NAME_DAY = /^(\p{L}{3,})\.?[-\s/]*(\d{1,2})(?:st|nd|rd|th)?[-\s/,]+(\d{4}|\d{2})(?!\d)(.*)$/iu;
const YEAR_NAME = /^(\d{4})[-\s/](\p{L}{3,})[-\s/](\d{1,2})(?!\d)(.*)$/u;
const CLOCK =
  /^(?:[T_\s,]|at)*(\d{1,2})(?:[:.]?(\d\d)(?:[:.]?(\d\d)(?:[.,](\d+))?)?)?(?:[\s-]*([ap])\.?m\.?)?\s*(.*)$/i;
const OFFSET = /^(?:UTC|GMT)?\s*([-+])(\d{1,2}):?(\d\d)?(?: UTC| \(.*\))?$/i;
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
/** Only names that mean one thing: CST and IST each mean several. */
const ZONE_HOURS: Record<string, number> = {
  Z: 0,
  UTC: 0,
  GMT: 0,
  EST: -5,
  EDT: -4,
  PST: -8,
  PDT: -7,
  CET: 1,
  CEST: 2,
  HKT: 8,
  JST: 9,
};
const SPREADSHEET_EPOCH = Date.UTC(1899, 11, 30);

function offsetOf(zone: string): number | undefined {
  if (zone === '') return Number.NaN;
  const [, sign, hours, minutes = '0'] = OFFSET.exec(zone) ?? [];
  const ahead = sign
    ? Number(`${sign}1`) * (Number(hours) + Number(minutes) / 60)
    : ZONE_HOURS[zone.toUpperCase()];
  return Math.abs(ahead) <= 14 ? Math.round(ahead * 60) * MINUTE_MS : undefined;
}

function stampOf(yearText: string, month: number, day: number, rest = ''): Stamp | undefined {
  const short = Number(yearText);
  const year = yearText.length === 4 ? short : short + (short < 60 ? 2000 : 1900);
  const date = Date.UTC(year, month - 1, day);
  if (year < 1700 || year > 2200 || month < 1 || month > 12 || day < 1) return undefined;
  if (day > 28 && new Date(date).getUTCDate() !== day) return undefined;
  if (rest === '') return { wall: date, offset: Number.NaN, form: 'date' };
  const clock = CLOCK.exec(rest);
  if (!clock) return undefined;
  const [, shown, minute = '0', second = '0', fraction, half, zone] = clock;
  const hour = half ? (Number(shown) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : Number(shown);
  const ms =
    ((hour * 60 + Number(minute)) * 60 + Number(second)) * 1000 +
    (fraction ? Number(fraction.padEnd(3, '0').slice(0, 3)) : 0);
  const offset = offsetOf(zone);
  if (offset === undefined || ms > DAY_MS || Number(minute) > 59 || Number(second) > 59) return undefined;
  return { wall: date + ms, offset, form: 'clock' };
}

function fromNumber(text: string): Stamp | undefined {
  const value = Number(text.replace(',', '.'));
  if (value >= 20_000 && value < 80_000) {
    const wall = SPREADSHEET_EPOCH + Math.round(value * 86_400) * 1000;
    return { wall, offset: Number.NaN, form: Number.isInteger(value) ? 'date' : 'clock' };
  }
  // Seconds, then milli-, micro- and nanoseconds. Eight digits would be a packed date.
  const size = Math.abs(value);
  const ms = size < 1e11 ? value * 1000 : size < 1e14 ? value : size < 1e17 ? value / 1e3 : value / 1e6;
  return size >= 1e8 && Math.abs(ms) < 5e12 ? { wall: Math.round(ms), offset: 0, form: 'epoch' } : undefined;
}

function withMonthName(cell: string): Stamp | undefined {
  const month = (name: string): number => MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
  let found = DAY_NAME.exec(cell);
  if (found) return stampOf(found[3], month(found[2]), Number(found[1]), found[4]);
  found = NAME_DAY.exec(cell);
  if (found) return stampOf(found[3], month(found[1]), Number(found[2]), found[4]);
  found = YEAR_NAME.exec(cell);
  if (found) return stampOf(found[1], month(found[2]), Number(found[3]), found[4]);
  found = /^([a-z]{3,})[-\s](\d{4})$/i.exec(cell);
  return found ? stampOf(found[2], month(found[1]), 1) : undefined;
}

/** Undefined if unreadable. `order` is asked only when it matters. */
export function readStamp(cell: string, order: () => DateOrder): Stamp | undefined {
  const ymd = YEAR_FIRST.exec(cell) ?? PACKED.exec(cell);
  const stamp = ymd && stampOf(ymd[1], Number(ymd[2]), Number(ymd[3]), ymd[4]);
  if (stamp) return stamp;
  if (/^-?\d+([.,]\d+)?$/.test(cell)) return fromNumber(cell);
  const plain = cell.normalize('NFKC').replace(WEEKDAY, '').replace(/^'/, '');
  if (plain !== cell) return readStamp(plain, order);
  const [, first, , second, year, rest] = YEAR_LAST.exec(cell) ?? [];
  if (year) {
    const [a, b] = [Number(first), Number(second)];
    const chosen = a === b && year.length === 4 ? 'day-first' : order();
    if (chosen === 'year-first')
      return first.length === 2 && year.length === 2 ? stampOf(first, b, Number(year), rest) : undefined;
    return chosen === 'day-first' ? stampOf(year, b, a, rest) : stampOf(year, a, b, rest);
  }
  const month = /^(\d{4})[-/](\d\d)$/.exec(cell);
  return month ? stampOf(month[1], Number(month[2]), 1) : withMonthName(cell);
}

/** With the year last, the only order in which the cell is a date; 'either' if the two give different dates. */
export function orderShown(cell: string): DateOrder | 'either' | undefined {
  const dayFirst = readStamp(cell, () => 'day-first');
  const monthFirst = readStamp(cell, () => 'month-first');
  if (dayFirst?.wall === monthFirst?.wall) return undefined;
  return dayFirst && monthFirst ? 'either' : dayFirst ? 'day-first' : 'month-first';
}

/** For telling what a column holds, where the order of day and month is no matter yet. */
export function anyStamp(cell = ''): Stamp | undefined {
  return (
    readStamp(cell, () => 'day-first') ??
    readStamp(cell, () => 'month-first') ??
    readStamp(cell, () => 'year-first')
  );
}
