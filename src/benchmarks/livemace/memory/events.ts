import { z } from '../../../schema';

/** A search or an addition. It comes just before its tool's answer. */
export const memoryEvent = z.object({
  type: z.literal('memory'),
  step: z.int().min(0),
  action: z.enum(['searched', 'added', 'rejected']),
  /** The query, or the entry. */
  text: z.string(),
  /** What the search found, or the entry that the new one repeats. */
  found: z.array(z.object({ id: z.int(), text: z.string(), similarity: z.number() })),
});
