import { offsetAt } from '../market/hours';
import { DAY_MS, MINUTE_MS } from '../market/time';
import { intervalText } from '../text';
import type { Report } from './report';
import { FIELD, type Sheet } from './sheet';

/** Clock changes and early closes shorten the gap between daily stamps, but not below this. */
const SHORTEST_DAY = (20 / 24) * DAY_MS;
/** Days in a long bar, with the least and most between two of them. */
const LONG_BARS = [
  [7, 5, 10],
  [14, 13, 15],
  [30, 26, 35],
  [90, 85, 95],
  [180, 175, 190],
  [360, 360, 371],
];
/** So many bars in a row, each whole days after the last, are daily bars; so are two with no time. */
const DAILY_RUN = 10;

/** How far apart one sheet's bars are. */
export interface Spacing {
  sheet: Sheet;
  /** How often each gap occurs, shortest first. */
  gaps: [gap: number, count: number][];
  total: number;
  hasDailyRun: boolean;
}

function rounded(gap: number): number {
  if (gap < SHORTEST_DAY) return Math.max(1, Math.round(gap / 1000)) * 1000;
  const days = Math.round(gap / DAY_MS);
  return (LONG_BARS.find(([, least, most]) => days >= least && days <= most)?.[0] ?? days) * DAY_MS;
}

export function spacingOf(sheet: Sheet, instants: Float64Array): Spacing {
  const times = instants.toSorted();
  const counts = new Map<number, number>();
  let total = 0;
  let run = 0;
  let hasDailyRun = false;
  for (let i = 1; i < times.length; i++) {
    const exact = times[i] - times[i - 1];
    if (exact === 0) continue;
    const gap = rounded(exact);
    counts.set(gap, (counts.get(gap) ?? 0) + 1);
    total++;
    run = exact % DAY_MS === 0 ? run + 1 : 0;
    hasDailyRun ||= run >= DAILY_RUN || (run > 0 && sheet.bareDates > 1);
  }
  return { sheet, gaps: [...counts].sort((a, b) => a[0] - b[0]), total, hasDailyRun };
}

function countOf({ gaps }: Spacing, test: (gap: number) => boolean): number {
  return gaps.reduce((sum, [gap, count]) => (test(gap) ? sum + count : sum), 0);
}

/** The shortest gap that is common. A short first bar of the day, or a stray row, is not. */
function ownInterval(spacing: Spacing): number {
  const { gaps, total, sheet } = spacing;
  if (total === 0) {
    const wall = sheet.get(0, FIELD.wall);
    const inNewYork = sheet.get(0, FIELD.offset) === 0 ? wall + offsetAt('America/New_York', wall) : wall;
    return wall % DAY_MS === 0 || inNewYork % DAY_MS === 0 ? DAY_MS : MINUTE_MS;
  }
  const isIntraday = sheet.hasClock && countOf(spacing, (gap) => gap < SHORTEST_DAY) >= total / 4;
  const kept = gaps.filter(([gap]) => gap < SHORTEST_DAY === isIntraday);
  const most = kept.reduce((best, [, count]) => Math.max(best, count), 0);
  const [gap, count] = kept.find(([, times]) => times * 3 >= most) ?? [DAY_MS, 0];
  if (isIntraday) return gap;
  // A weekend or a holiday makes a gap of a few days; it takes many in a row to make three-day bars.
  return LONG_BARS.some(([days]) => days * DAY_MS === gap) || (count === total && total >= 4) ? gap : DAY_MS;
}

const describe = ({ sheet }: Spacing, barMs: number): string =>
  `${sheet.file} has ${sheet.symbol} in bars of ${intervalText(barMs)}`;

/** The interval of the whole import. Throws if the files mix intervals. */
export function inferInterval(spacings: Spacing[]): number {
  const telling = spacings.some(({ total }) => total > 0)
    ? spacings.filter(({ total, sheet }) => total > 0 || !sheet.hasClock)
    : spacings;
  const own = telling.map(ownInterval);
  const barMs = own.reduce((least, interval) => Math.min(least, interval));
  const fix = 'A dataset has one interval, so import them apart.';
  telling.forEach((spacing, at) => {
    if (barMs < DAY_MS && own[at] < DAY_MS && spacing.hasDailyRun)
      throw new Error(`${describe(spacing, own[at])}, mixed with daily bars. ${fix}`);
    // A thinly traded symbol skips bars, but some of its bars are still neighbours.
    const isCoarser =
      own[at] > barMs &&
      spacing.total > 1 &&
      spacing.gaps[0][0] > barMs &&
      countOf(spacing, (gap) => gap === own[at]) > 1;
    if (isCoarser || (barMs < DAY_MS && own[at] >= DAY_MS && (!spacing.sheet.hasClock || spacing.total > 1)))
      throw new Error(
        `The intervals are mixed: ${describe(telling[own.indexOf(barMs)], barMs)}, but ${describe(spacing, own[at])}. ${fix}`,
      );
  });
  return barMs;
}

/** Throws unless the bars could be of the interval that the user chose. */
export function checkInterval(spacings: Spacing[], chosen: number, inferred: number): void {
  if (chosen === inferred) return;
  for (const spacing of spacings) {
    const { sheet, total, gaps } = spacing;
    const refuse = (cause: string): never => {
      throw new Error(
        `An interval of ${intervalText(chosen)} does not fit ${sheet.file}: ${cause}. Bars are not resampled; choose ${intervalText(inferred)}.`,
      );
    };
    if (chosen < DAY_MS && !sheet.hasClock) refuse('its rows have dates but no times');
    if (countOf(spacing, (gap) => gap < chosen) > total / 4)
      refuse(`its bars are as little as ${intervalText(gaps[0][0])} apart`);
    if (chosen > inferred || countOf(spacing, (gap) => gap === chosen) > 0) continue;
    const isRegular = total > 2 && countOf(spacing, (gap) => gap === inferred) > total / 2;
    if (isRegular || (inferred < DAY_MS && total > 0 && inferred % chosen !== 0))
      refuse(`its bars are ${intervalText(inferred)} apart`);
  }
}

export function remarkOnShortBars(spacings: Spacing[], barMs: number, report: Report): void {
  for (const { sheet, gaps } of spacings)
    if (gaps.length > 0 && gaps[0][0] < barMs && barMs !== DAY_MS)
      report.warn(`Some bars are less than ${intervalText(barMs)} apart`, `${sheet.file}, ${sheet.symbol}`);
}
