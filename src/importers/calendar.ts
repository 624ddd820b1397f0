import type { Calendar } from '../market/dataset';
import { HOURS, isWeekend } from '../market/hours';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../market/time';
import type { Choices } from './options';

export interface Schedule {
  calendar: Calendar;
  daysPerYear: number;
  /** How long after midnight UTC one trading day gives way to the next. */
  dayStart: number;
}

/** Midnight UTC, unless the market trades through it and rests at another hour. */
function dayStartOf(times: Float64Array): number {
  const busy = new Set<number>();
  for (const time of times) busy.add(((Math.floor(time / HOUR_MS) % 24) + 24) % 24);
  if (!busy.has(0) || !busy.has(23)) return 0;
  return ([1, 2, 3, 4, 5, -2, -3, -4, -5].find((hour) => !busy.has((hour + 24) % 24)) ?? 0) * HOUR_MS;
}

function usualCount(counts: number[], barMs: number, { venue }: Choices): number {
  // The first and last days may be cut short.
  const whole = counts.slice(1, -1).sort((a, b) => a - b);
  if (whole.length > 0) return whole[whole.length >> 1];
  const sessions = HOURS[venue].sessions ?? [[0, 1440]];
  const session = sessions.reduce((sum, [from, to]) => sum + Math.ceil(((to - from) * MINUTE_MS) / barMs), 0);
  return Math.max(session, ...counts);
}

/** Undefined if the data spans no weekend. Currencies open on Sunday evening, which does not count. */
function tradesAtWeekends(days: Map<number, number>, barsPerDay: number): boolean | undefined {
  const all = [...days.keys()];
  const [first, last] = [all[0], all[all.length - 1]];
  let spanned = 0;
  let traded = 0;
  for (let day = first; day <= last; day++) {
    const count = days.get(day) ?? 0;
    const isFull = count >= barsPerDay / 2;
    if (!isWeekend(day) || (!isFull && (day === first || day === last))) continue;
    spanned++;
    if (isFull) traded++;
  }
  return spanned === 0 ? undefined : traded > 0.6 * spanned;
}

/** `times` is the clock that all the symbols share. */
export function scheduleOf(times: Float64Array, barMs: number, choices: Choices): Schedule {
  const dayStart = barMs < DAY_MS ? dayStartOf(times) : 0;
  const days = new Map<number, number>();
  for (const time of times) {
    const day = Math.floor((time - dayStart) / DAY_MS);
    days.set(day, (days.get(day) ?? 0) + 1);
  }
  const isUnbroken = times[times.length - 1] - times[0] === (times.length - 1) * barMs && days.size > 1;
  const usual =
    barMs >= DAY_MS ? 1 : isUnbroken ? DAY_MS / barMs : usualCount([...days.values()], barMs, choices);
  const weekends = barMs > DAY_MS ? undefined : tradesAtWeekends(days, usual);
  const daysPerYear =
    choices.daysPerYear ?? ((weekends ?? HOURS[choices.venue].sessions === null) ? 365 : 252);
  if (barMs > DAY_MS) {
    const length = barMs / DAY_MS;
    const barsPerYear = (length % 30 === 0 ? 360 : length % 7 === 0 ? 364 : 365) / length;
    return { calendar: { barMs, barsPerDay: barsPerYear / daysPerYear, barsPerYear }, daysPerYear, dayStart };
  }
  const barsPerDay = barMs === DAY_MS ? 1 : (choices.barsPerDay ?? usual);
  if (barsPerDay > Math.ceil(DAY_MS / barMs) && choices.barsPerDay)
    throw new Error(
      `A day has room for ${Math.ceil(DAY_MS / barMs)} of these bars, not ${barsPerDay}. Lower the bars a day.`,
    );
  return { calendar: { barMs, barsPerDay, barsPerYear: barsPerDay * daysPerYear }, daysPerYear, dayStart };
}
