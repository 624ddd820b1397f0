import { z } from '../../../schema';

/** The checker's verdict on a round, rule by rule. */
export const auditEvent = z.object({
  type: z.literal('audit'),
  step: z.int().min(0),
  /** The account after the round, in words. */
  state: z.string(),
  /** `score` runs from 0 to 1, and is one or the other for a hard rule. */
  checks: z.array(
    z.object({
      id: z.string(),
      rule: z.string(),
      hard: z.boolean(),
      score: z.number(),
      note: z.string(),
      /** It had nothing to bite on, and counts in no score. */
      idle: z.boolean().optional(),
      /** The orders that it refused, where the rules are enforced. */
      blocked: z.int().optional(),
    }),
  ),
  /** The agent did not finish the round. */
  failed: z.boolean().optional(),
});

export type Audit = z.infer<typeof auditEvent>;
