import { z } from '../schema';

export const messageSchema = z.object({ role: z.enum(['system', 'user', 'assistant']), content: z.string() });
export type Message = z.infer<typeof messageSchema>;

const tokens = z.number().min(0);

export const usageSchema = z.object({
  /** All input, the cached and the cache-writing part included. */
  input: tokens,
  cached: tokens,
  cacheWrite: tokens,
  /** All output, reasoning included. */
  output: tokens,
  reasoning: tokens,
  /** The server reported no usage, so it was counted from the text. */
  estimated: z.boolean(),
});
export type Usage = z.infer<typeof usageSchema>;

export const replySchema = z.object({
  text: z.string(),
  reasoning: z.string(),
  /** `length`: the output limit cut it off. `filtered`: the provider did. */
  finish: z.enum(['stop', 'length', 'filtered']),
  usage: usageSchema,
  /** What it cost when it was first asked; null when the model's price is unknown. */
  dollars: z.number().min(0).nullable(),
  latencyMs: z.number(),
  /** Waits for rate limits, and settings that the model refused. */
  notes: z.array(z.string()),
  /** It came from an earlier run's tape, at no cost. */
  reused: z.boolean(),
});
export type Reply = z.infer<typeof replySchema>;

export interface Call {
  step: number;
  /** The market's clock. */
  time: number;
  /** Counts the calls of one step from 0. */
  index: number;
  role: 'trader' | 'summary';
  messages: Message[];
}

/** The engine's only door to the outside. It throws `Pause` when it cannot answer now. */
export type AskModel = (call: Call) => Promise<Reply>;

/** The run cannot go on until the user acts. The message says what to do. */
export class Pause extends Error {}
