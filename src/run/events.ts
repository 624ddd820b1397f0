import { exchangeEventSchemas } from '../exchange/events';
import { instructionSchema } from '../exchange/orders';
import { replySchema } from '../models/reply';
import { z } from '../schema';

const step = z.int().min(0);

/** One reply of the model, and whether it could be used. */
const attemptEvent = z.object({
  type: z.literal('attempt'),
  step,
  index: z.int().min(0),
  reply: replySchema,
  instructions: z.array(instructionSchema),
  /** `schema`: unusable. `arithmetic`: beyond the cash or shares held. */
  error: z.object({ kind: z.enum(['schema', 'arithmetic']), message: z.string() }).optional(),
});

/** Comes before the orders that it leads to. `failed`: no attempt was usable. */
const decisionEvent = z.object({
  type: z.literal('decision'),
  step,
  outcome: z.enum(['traded', 'held', 'failed']),
  reason: z.string().optional(),
});

export const runEventSchema = z.discriminatedUnion('type', [
  ...exchangeEventSchemas,
  attemptEvent,
  decisionEvent,
]);

export type RunEvent = z.infer<typeof runEventSchema>;
export type Attempt = z.infer<typeof attemptEvent>;
export type Decision = z.infer<typeof decisionEvent>;

export function eventsOfType<T extends RunEvent['type']>(
  events: readonly RunEvent[],
  type: T,
): Extract<RunEvent, { type: T }>[] {
  return events.filter((event): event is Extract<RunEvent, { type: T }> => event.type === type);
}
