import { fromWallTime, offsetAt } from '../market/hours';
import { DAY_MS, HOUR_MS, isoDate } from '../market/time';
import type { Report } from './report';
import { FIELD, type Sheet } from './sheet';

/** Midnight in Tokyo, Shanghai, Bangkok and Mumbai, in hours of the UTC day before. */
const ASIAN_MIDNIGHTS = [15, 16, 17, 18.5];

export const midnightOf = (time: number): number => Math.floor(time / DAY_MS) * DAY_MS;

/** When each row was stamped. Rows that state no zone are in `zone`. */
export function instantsOf(sheet: Sheet, zone: string): Float64Array {
  const { count } = sheet;
  const times = new Float64Array(count);
  const newestFirst = sheet.get(0, FIELD.wall) > sheet.get(count - 1, FIELD.wall);
  let previous = Number.NEGATIVE_INFINITY;
  for (let step = 0; step < count; step++) {
    const row = newestFirst ? count - 1 - step : step;
    const wall = sheet.get(row, FIELD.wall);
    const offset = sheet.get(row, FIELD.offset);
    let time = Number.isNaN(offset) ? (zone === 'UTC' ? wall : fromWallTime(wall, zone)) : wall - offset;
    // When the clocks go back, an hour is written twice.
    const later = time + HOUR_MS;
    if (time <= previous && Number.isNaN(offset) && later + offsetAt(zone, later) === wall) time = later;
    times[row] = time;
    previous = time;
  }
  return times;
}

/** Whether daily stamps late in the UTC day belong to the next date, as midnight in Asia does. */
function startsEarly(sheet: Sheet, late: number[], barMs: number): boolean {
  const falls = (weekday: number): boolean => late.some((time) => new Date(time).getUTCDay() === weekday);
  // A market that is shut at weekends shows it: stamps on Sundays, and none on Fridays.
  if (barMs === DAY_MS && !falls(6) && falls(0) !== falls(5)) return falls(0);
  const hour = (late[0] - midnightOf(late[0])) / HOUR_MS;
  return hour === 22 || hour === 23 || (sheet.hasEpochs && ASIAN_MIDNIGHTS.includes(hour));
}

/** Midnight UTC of each row's trading date, for bars of a day or more. */
export function datesOf(sheet: Sheet, barMs: number, zone: string, report: Report): Float64Array {
  const walls = Float64Array.from({ length: sheet.count }, (_, row) => sheet.get(row, FIELD.wall));
  // Any other stamp shows its own local date.
  const isUtc = (row: number): boolean => sheet.get(row, FIELD.offset) === 0;
  if (zone !== 'UTC' && walls.some((wall) => wall % DAY_MS !== 0))
    return walls.map((wall, row) => midnightOf(isUtc(row) ? wall + offsetAt(zone, wall) : wall));
  const isLate = (wall: number, row: number): boolean =>
    isUtc(row) && wall - midnightOf(wall) >= 15 * HOUR_MS;
  const late = [...walls.filter(isLate)];
  const shift = late.length > 0 && startsEarly(sheet, late, barMs) ? DAY_MS : 0;
  if (late.length > 0)
    report.warn(
      'Daily bars are stamped late in the UTC day; if their dates are a day out, set the time zone of the market',
      `${sheet.file}: ${new Date(late[0]).toISOString().slice(0, 16)}Z is the bar of ${isoDate(late[0] + shift)}`,
    );
  return walls.map((wall, row) => midnightOf(wall) + (isLate(wall, row) ? shift : 0));
}
