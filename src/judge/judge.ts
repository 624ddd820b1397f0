// What every use of a judge model shares: who judges, how much of the run, and for how much.
import { billOf, estimateInput } from '../models/bill';
import type { Message } from '../models/reply';
import { modelSettingsShape, type Price, priceSchema } from '../models/settings';
import { z } from '../schema';

export const LARGEST_SAMPLE = 500;

export const judgeSchema = z.strictObject({
  connection: z.string(),
  ...modelSettingsShape,
  price: priceSchema.nullable().default(null),
  /** In dollars, for one sitting. */
  cap: z.number().min(0).nullable(),
  /** How many of the run's cases it reads. */
  sample: z.int().min(1).max(LARGEST_SAMPLE).default(20),
});
export type Judge = z.infer<typeof judgeSchema>;
export type JudgeInput = z.input<typeof judgeSchema>;

/** What a sitting would ask. */
export interface Workload {
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** How many cases the sample is drawn from. */
  cases: number;
  /** How many of them are read, where several samples are drawn. */
  sampled?: number;
}

export interface JudgeProgress {
  done: number;
  total: number;
  /** Billed in this sitting, with the worst case of calls that were cut off. Null without a price. */
  dollars: number | null;
  /** Why it ended early, or left earlier marks as they were. */
  message?: string;
}

/** A guess at an answer's length, with some reasoning. */
const ANSWER_TOKENS = 300;

export function workloadOf(requests: Message[][], cases: number): Workload {
  const inputTokens = requests.reduce((sum, messages) => sum + estimateInput(messages), 0);
  return { calls: requests.length, inputTokens, outputTokens: requests.length * ANSWER_TOKENS, cases };
}

export function dollarsFor({ inputTokens, outputTokens }: Workload, price: Price | null): number | null {
  return price && billOf({ input: inputTokens, output: outputTokens, cached: 0, cacheWrite: 0 }, price);
}

/** Evenly spaced, from the first to the last, so that the same size asks the same questions. */
export function sampleOf<T>(items: T[], size: number): T[] {
  if (items.length <= size) return items;
  return Array.from(
    { length: size },
    (_, i) => items[Math.round((i * (items.length - 1)) / Math.max(1, size - 1))],
  );
}
