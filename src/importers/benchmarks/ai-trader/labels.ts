import { fromWallTime, HOURS } from '../../../market/hours';
import { countLeading, DAY_MS, HOUR_MS } from '../../../market/time';
import { z } from '../../../schema';
import type { Market } from './markets';

function wallOf(label: string): number {
  return Date.parse(label.length > 10 ? `${label.replace(' ', 'T')}Z` : label);
}

/** How the files write a time, on the venue's clock. */
export const labelSchema = z
  .string()
  .refine(
    (label) => /^\d{4}-\d\d-\d\d( \d\d:\d\d:\d\d)?$/.test(label) && !Number.isNaN(wallOf(label)),
    'expected a date such as 2025-10-09 or 2025-10-09 10:30:00',
  );

/** The start of the bar that a label names. */
export function startOf({ calendar, venue, labelsEnd }: Market, label: string): number {
  if (calendar.barMs >= DAY_MS) return wallOf(label.slice(0, 10));
  return fromWallTime(wallOf(label), HOURS[venue].zone) - (labelsEnd ? HOUR_MS : 0);
}

/** The index of the latest of `times` at or before `time`; -1 if there is none. */
export function latestAt(times: ArrayLike<number>, time: number): number {
  return countLeading(times.length, (index) => times[index] <= time) - 1;
}
