import type { DatasetInfo } from '../market/dataset';
import { z } from '../schema';

/** A month or a day. */
export const cutoffDateSchema = z.union([z.iso.date(), z.string().regex(/^\d{4}-(0[1-9]|1[0-2])$/)]);

/** Where a model's training data is said to end. */
export interface Cutoff {
  date: string;
  source: 'user' | 'provider' | 'bundled';
}

/** Where a window lies against a cut-off. */
export type Exposure = 'before' | 'across' | 'after' | 'unknown' | 'generated';

export function exposureOf(
  { start, end }: { start: string; end: string },
  origin: DatasetInfo['origin'] | undefined,
  cutoff: Cutoff | undefined,
): Exposure {
  if (origin === 'generated') return 'generated';
  if (!cutoff) return 'unknown';
  // A month counts to its end, so that no day of it passes for unseen.
  const last = cutoff.date.length === 7 ? `${cutoff.date}-31` : cutoff.date;
  return end <= last ? 'before' : start > last ? 'after' : 'across';
}
