import { z } from '../../../schema';

/** The manager calls a specialist. The specialist's turns follow, and then its evidence. */
export const delegationEvent = z.object({
  type: z.literal('delegation'),
  step: z.int().min(0),
  role: z.string(),
  instruction: z.string(),
});

export const evidenceEvent = z.object({
  type: z.literal('evidence'),
  step: z.int().min(0),
  id: z.string(),
  role: z.string(),
  summary: z.string(),
});

/** The manager's final decision. */
export const planEvent = z.object({
  type: z.literal('plan'),
  step: z.int().min(0),
  supporting: z.array(z.string()),
  opposing: z.array(z.string()),
});
