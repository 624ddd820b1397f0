import { z } from '../../../schema';

/** A search or an addition. It comes just before its tool's answer. */
export const memoryEvent = z.object({
  type: z.literal('memory'),
  step: z.int().min(0),
  action: z.enum(['searched', 'added', 'rejected']),
  /** The query, or the entry. */
  text: z.string(),
  /** What the search found, or the entry that the new one repeats. Only a search has a recency and a score. */
  found: z.array(
    z.object({
      id: z.int(),
      text: z.string(),
      similarity: z.number(),
      recency: z.number().optional(),
      score: z.number().optional(),
    }),
  ),
  /** Entries afterwards. It is also the id of one that was just added. */
  stock: z.int().min(0),
  /** The embedding model; null for the lexical measure. */
  measure: z.string().nullable(),
  /** The similarity from which an addition is a duplicate. */
  threshold: z.number().optional(),
});

export type MemoryUse = z.infer<typeof memoryEvent>;
