import type { Series } from '../market/dataset';
import { HOURS, isWeekend, type VenueId } from '../market/hours';
import { DAY_MS, isoDate } from '../market/time';
import type { Draft } from './merge';
import type { Choices } from './options';
import type { Report } from './report';

const WEEK_MS = 7 * DAY_MS;
const MONTH_MS = 30 * DAY_MS;
const [SUNDAY, MONDAY] = [0, 1];
/** Holidays put off a month's first trading day, or bring its last forward, but not past these. */
const [LATEST_FIRST, EARLIEST_LAST] = [9, 21];

const weekdayOf = (time: number): number => new Date(time).getUTCDay();
const dayOf = (time: number): number => new Date(time).getUTCDate();
const mostly = (times: Float64Array, test: (time: number) => boolean): boolean =>
  times.filter(test).length > times.length / 2;

/** Of two that are as common, the earlier in the week. */
function usualWeekday(times: Float64Array): number {
  const counts = Array<number>(7).fill(0);
  for (const time of times) counts[weekdayOf(time)]++;
  return counts.indexOf(Math.max(...counts));
}

/** Keeps the day of the month, as far as the month has it. */
function addMonths(time: number, months: number): number {
  const date = new Date(time);
  const [year, month] = [date.getUTCFullYear(), date.getUTCMonth() + months];
  return Math.min(Date.UTC(year, month, date.getUTCDate()), Date.UTC(year, month + 1, 0));
}

/** The first date from `date` on that is not a weekend on which the venue rests. */
export function nextOpenDay(date: number, venue: VenueId): number {
  return HOURS[venue].sessions && isWeekend(date / DAY_MS) ? nextOpenDay(date + DAY_MS, venue) : date;
}

/** The first date after the long bar that starts on `start`. */
export function periodEnd(start: number, barMs: number): number {
  return barMs % MONTH_MS === 0 ? addMonths(start, barMs / MONTH_MS) : start + barMs;
}

/** In doubt they are ends: taking a start for an end makes news late, but the reverse makes it early. */
function looksLikeEnds({ series: { time }, startsOnSunday }: Draft, barMs: number): boolean {
  if (barMs % MONTH_MS === 0) return mostly(time, (stamp) => dayOf(stamp) > LATEST_FIRST);
  if (barMs % WEEK_MS !== 0) return false;
  const weekday = usualWeekday(time);
  return weekday !== MONDAY && !(weekday === SUNDAY && startsOnSunday);
}

function startsOf({ time }: Series, barMs: number, venue: VenueId): Float64Array {
  const months = barMs / MONTH_MS;
  const isMonthEnd = mostly(time, (stamp) => dayOf(stamp) >= EARLIEST_LAST);
  const weekday = usualWeekday(time);
  const startOf = (stamp: number): number => {
    if (Number.isInteger(months))
      return isMonthEnd
        ? addMonths(stamp - (dayOf(stamp) - 1) * DAY_MS, 1 - months)
        : addMonths(stamp, -months) + DAY_MS;
    // A holiday brings the last day of a week forward.
    const short = barMs % WEEK_MS === 0 ? (weekday - weekdayOf(stamp) + 7) % 7 : 0;
    return nextOpenDay(stamp + (short + 1) * DAY_MS - barMs, venue);
  };
  // An unfinished last bar must not reach back into the one before.
  return time.map((stamp, bar) =>
    Math.min(stamp, Math.max(startOf(stamp), bar > 0 ? time[bar - 1] + DAY_MS : Number.NEGATIVE_INFINITY)),
  );
}

/** An agent trades a bar's open knowing the news up to its time, so that time must be the start of its period. */
export function restampEnds(drafts: Draft[], barMs: number, choices: Choices, report: Report): void {
  if (barMs <= DAY_MS) return;
  // With closes only, each step takes place at the close, which is where an end stamp puts it.
  const atClose = drafts.every(({ series }) => series.open.every(Number.isNaN));
  for (const draft of drafts) {
    if (!(choices.stampedAt ? choices.stampedAt === 'end' : looksLikeEnds(draft, barMs))) continue;
    draft.keepsEndStamps = atClose;
    if (atClose) continue;
    const { series } = draft;
    const starts = startsOf(series, barMs, choices.venue);
    report.warn(
      'Took the dates of long bars for the ends of their periods and moved each to its start, so that no agent reads a period\'s news at its open; if they are starts, set the option stampedAt to "start"',
      `${series.symbol} ${isoDate(series.time[0])} to ${isoDate(starts[0])}`,
    );
    series.time = starts;
  }
}
