// What set-up and prompt links hold.
import { BENCHMARK_IDS, PROMPT_PRESET_IDS } from '../run/spec';
import { z } from '../schema';

/** The rest of the spec is checked against its dataset, in the worker. */
export const setupLinkSchema = z.object({
  spec: z.looseObject({ agent: z.looseObject({ kind: z.string() }) }),
  datasetHash: z.string(),
});

export const promptLinkSchema = z.object({
  benchmark: z.enum(BENCHMARK_IDS),
  preset: z.enum(PROMPT_PRESET_IDS),
  prompts: z.record(z.string(), z.object({ system: z.string().optional(), user: z.string() })),
});
export type PromptLink = z.infer<typeof promptLinkSchema>;

/** Who is called and what may be spent are each person's own. They are left out on the way out, and on the way in. */
export function withoutPrivateChoices(spec: { agent: object }): { agent: Record<string, unknown> } {
  const without = (fields: object, names: string[]): Record<string, unknown> =>
    Object.fromEntries(Object.entries(fields).filter(([name]) => !names.includes(name)));
  return {
    ...without(spec, ['spendCap']),
    agent: without(spec.agent, ['connection', 'toolServers', 'price']),
  };
}
