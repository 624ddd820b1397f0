import { deviation } from '../evaluation/convention';

/** The squared differences of all ordered pairs, over one less than their number. */
const discord = (marks: number[]): number => 2 * marks.length * deviation(marks, 'sample') ** 2;

/**
 * Krippendorff's alpha for interval data, from each case's marks: 1 is full agreement, and 0 that of chance.
 * Null when fewer than two cases have two marks, or no mark differs from another.
 */
export function krippendorffAlpha(cases: number[][]): number | null {
  const shared = cases.filter(({ length }) => length > 1);
  const all = shared.flat();
  if (shared.length < 2 || all.every((mark) => mark === all[0])) return null;
  return 1 - shared.reduce((sum, marks) => sum + discord(marks), 0) / discord(all);
}
