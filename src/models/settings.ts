import { z } from '../schema';

const perMillion = z.number().min(0).max(1e5);

/** Dollars per million tokens. The cache rates default to the input rate. */
export const priceSchema = z.strictObject({
  input: perMillion,
  output: perMillion,
  cached: perMillion.optional(),
  cacheWrite: perMillion.optional(),
});
export type Price = z.infer<typeof priceSchema>;

export const REASONING_EFFORTS = ['default', 'none', 'low', 'medium', 'high'] as const;
export type ReasoningEffort = (typeof REASONING_EFFORTS)[number];

export const modelSettingsShape = {
  model: z.string().min(1, 'name a model'),
  /** null leaves it to the provider. */
  temperature: z.number().min(0).max(2).nullable().default(null),
  reasoningEffort: z.enum(REASONING_EFFORTS).default('default'),
  /** Reasoning counts against it. */
  maxOutputTokens: z.int().min(16).max(200_000).default(4096),
};
export type ModelSettings = z.infer<z.ZodObject<typeof modelSettingsShape>>;
