import { cashFlowOf, exchangeEventSchemas } from '../exchange/events';
import { instructionSchema } from '../exchange/orders';
import { NEWS_KINDS } from '../market/dataset';
import { replySchema } from '../models/reply';
import { z } from '../schema';

const step = z.int().min(0);

/** One reply of the model, and whether it could be used. */
const attemptEvent = z.object({
  type: z.literal('attempt'),
  step,
  index: z.int().min(0),
  reply: replySchema,
  /** Earlier decisions that its request carried word for word. */
  remembered: z.int().min(0),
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

/** The model sums up its history. After an `error`, the history stays as it was. */
const summaryEvent = z.object({
  type: z.literal('summary'),
  step,
  index: z.int().min(0),
  reply: replySchema,
  error: z.string().optional(),
});

/** An item reaches the agent. `time` is when it was published. */
const newsEvent = z.object({
  type: z.literal('news'),
  step,
  time: z.number().min(-8e15).max(8e15),
  kind: z.enum(NEWS_KINDS),
  symbols: z.array(z.string()),
  headline: z.string(),
  summary: z.string().optional(),
  effect: z.number().optional(),
});

export const runEventSchema = z.discriminatedUnion('type', [
  ...exchangeEventSchemas,
  attemptEvent,
  decisionEvent,
  summaryEvent,
  newsEvent,
]);

export type RunEvent = z.infer<typeof runEventSchema>;
export type Attempt = z.infer<typeof attemptEvent>;
export type Decision = z.infer<typeof decisionEvent>;

export type Summary = z.infer<typeof summaryEvent>;
export type News = z.infer<typeof newsEvent>;

/** What an event did to cash. */
export function cashEffectOf(event: RunEvent): number {
  if (event.type === 'fill') return cashFlowOf(event);
  if (event.type === 'financing') return -event.borrowFee - event.interest;
  return 'cash' in event ? event.cash : 0;
}

/** The events that each hold a reply of the model. */
export function callsIn(events: readonly RunEvent[]): (Attempt | Summary)[] {
  return events.filter((event) => 'reply' in event);
}

export function eventsOfType<T extends RunEvent['type']>(
  events: readonly RunEvent[],
  type: T,
): Extract<RunEvent, { type: T }>[] {
  return events.filter((event): event is Extract<RunEvent, { type: T }> => event.type === type);
}
