// The Gregorian calendar, on dates that the caller gives.
import { DAY_MS, HOUR_MS, isoDate } from '../../../../market/time';
import { z } from '../../../../schema';
import { between, type Entry, entry, need, range, whole } from './entry';

const WEEKDAYS = ['Monday', 'Tuesday', 'Wednesday', 'Thursday', 'Friday', 'Saturday', 'Sunday'] as const;

const date = z.string().max(10).describe('YYYY-MM-DD');
const moment = z.string().max(16).describe('YYYY-MM-DD HH:MM');
const year = whole(1583, 9999);
const month = whole(1, 12);
const offset = between(-12, 14).describe('Hours east of Greenwich');

function stamp(time: number): string {
  need(time >= Date.UTC(1000, 0) && time < Date.UTC(10_000, 0), 'The year must have four digits.');
  return new Date(time).toISOString().slice(0, 16).replace('T', ' ');
}

const dateOf = (time: number): string => stamp(time).slice(0, 10);

/** Browsers differ in what else they parse, and in whether a 30 February rolls over. */
function timeOf(text: string): number {
  const full = text.length === 10 ? `${text} 00:00` : text.replace('T', ' ');
  const [y, m, d, hour, minute] = full.split(/\D/).map(Number);
  const time = Date.UTC(y, m - 1, d, hour, minute);
  need(
    y >= 1000 && y <= 9999 && !Number.isNaN(time) && stamp(time) === full,
    `"${text}" is not on the calendar, or not in the form asked for.`,
  );
  return time;
}

/** Monday is 0. */
const weekdayOf = (time: number): number => (new Date(time).getUTCDay() + 6) % 7;
const monthLength = (y: number, m: number): number => new Date(Date.UTC(y, m, 0)).getUTCDate();
const dayOfYear = (time: number): number =>
  (time - Date.UTC(new Date(time).getUTCFullYear(), 0)) / DAY_MS + 1;

/** Since a Monday long ago, not counting the day itself. */
function workdaysBefore(time: number): number {
  const days = time / DAY_MS + 3;
  return 5 * Math.floor(days / 7) + Math.min(weekdayOf(time), 5);
}

function easter(y: number): number {
  const [cycle, century] = [y % 19, Math.floor(y / 100)];
  const moon =
    (19 * cycle + 15 + century - Math.floor(century / 4) - Math.floor((8 * century + 13) / 25)) % 30;
  const full = Date.UTC(y, 2, 21 + moon - (moon === 29 || (moon === 28 && cycle > 10) ? 1 : 0));
  return full + (7 - new Date(full).getUTCDay()) * DAY_MS;
}

export const dates = (): Entry[] => [
  entry(
    'add_days',
    2,
    'The date so many days after another, or before it.',
    { date, days: whole(-1e6, 1e6) },
    (input) => dateOf(timeOf(input.date) + input.days * DAY_MS),
  ),
  entry(
    'days_between',
    2,
    'The days from one date up to another, and how many of them are Monday to Friday. It knows no holidays.',
    { from: date, to: date },
    ({ from, to }) => ({
      days: (timeOf(to) - timeOf(from)) / DAY_MS,
      weekdays: workdaysBefore(timeOf(to)) - workdaysBefore(timeOf(from)),
    }),
  ),
  entry(
    'shift_utc_offset',
    2,
    'What a clock shows under another fixed offset from Greenwich.',
    { time: moment, from: offset, to: offset },
    ({ time, from, to }) => stamp(timeOf(time) + Math.round((to - from) * HOUR_MS)),
  ),
  entry(
    'day_of_week',
    1,
    'The weekday of a date.',
    { date },
    (input) => WEEKDAYS[weekdayOf(timeOf(input.date))],
  ),
  entry(
    'add_months',
    1,
    "The date so many months after another, kept within its month's length.",
    { date, months: whole(-12_000, 12_000) },
    (input) => {
      const from = new Date(timeOf(input.date));
      const [y, m] = [from.getUTCFullYear(), from.getUTCMonth() + input.months];
      return dateOf(Date.UTC(y, m, Math.min(from.getUTCDate(), monthLength(y, m + 1))));
    },
  ),
  entry(
    'week_number',
    1,
    'The week of a date and the year that it belongs to, in the international standard.',
    { date },
    (input) => {
      const thursday = timeOf(input.date) + (3 - weekdayOf(timeOf(input.date))) * DAY_MS;
      return { year: new Date(thursday).getUTCFullYear(), week: Math.ceil(dayOfYear(thursday) / 7) };
    },
  ),
  entry(
    'nth_weekday_of_month',
    1,
    "The date of a month's first, second or later weekday of a kind.",
    { year, month, weekday: z.enum(WEEKDAYS), n: whole(1, 5) },
    (input) => {
      const days = range(monthLength(input.year, input.month)).map((day) =>
        Date.UTC(input.year, input.month - 1, day + 1),
      );
      const found = days.filter((time) => WEEKDAYS[weekdayOf(time)] === input.weekday)[input.n - 1];
      need(found !== undefined, 'That month has only four.');
      return isoDate(found);
    },
  ),
  entry(
    'read_unix_time',
    1,
    'The date and minute at Greenwich of a Unix time in seconds.',
    { seconds: whole(0, 2.5e11) },
    ({ seconds }) => stamp(seconds * 1000),
  ),
  entry('days_in_month', 1, 'The length of a month, leap years included.', { year, month }, (input) =>
    monthLength(input.year, input.month),
  ),
  entry('easter_date', 0, 'The date of Western Easter in a year.', { year }, (input) =>
    isoDate(easter(input.year)),
  ),
  entry(
    'julian_day_number',
    0,
    "The astronomers' day number at noon on a date.",
    { date },
    (input) => timeOf(input.date) / DAY_MS + 2_440_588,
  ),
  entry('age_in_years', 0, "Someone's age on a date.", { born: date, on: date }, ({ born, on }) => {
    need(timeOf(born) <= timeOf(on), 'That is before the birth.');
    return Number(on.slice(0, 4)) - Number(born.slice(0, 4)) - (on.slice(5) < born.slice(5) ? 1 : 0);
  }),
];
