import { z } from '../../../schema';

/** The manager calls a specialist. The specialist's turns follow, and then its evidence. */
export const delegationEvent = z.object({
  type: z.literal('delegation'),
  step: z.int().min(0),
  role: z.string(),
  instruction: z.string(),
  reason: z.string(),
});

/** A specialist's answer. Its id starts again at E1 each round. */
export const evidenceEvent = z.object({
  type: z.literal('evidence'),
  step: z.int().min(0),
  id: z.string(),
  role: z.string(),
  summary: z.string(),
  recommendation: z.string(),
  risks: z.array(z.string()),
  stance: z.enum(['bullish', 'bearish', 'neutral']),
});

/** The manager's final decision. The executor's turns follow. */
export const planEvent = z.object({
  type: z.literal('plan'),
  step: z.int().min(0),
  supporting: z.array(z.string()),
  opposing: z.array(z.string()),
  /** Cited ids that no evidence has. They are in neither list. */
  invented: z.array(z.string()),
  reason: z.string(),
  conflicts: z.array(z.string()),
  riskControls: z.array(z.string()),
  /** In words, in their order. */
  trades: z.array(z.string()),
});

export type Delegation = z.infer<typeof delegationEvent>;
export type Evidence = z.infer<typeof evidenceEvent>;
export type Plan = z.infer<typeof planEvent>;
