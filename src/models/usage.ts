import type { LanguageModelV3Usage } from '@ai-sdk/provider';
import { z } from '../schema';
import { estimateInput, estimateTokens } from './bill';
import type { Call, Reply, Usage } from './reply';

const count = z.number().min(0).optional().catch(undefined);

/** What OpenAI-compatible servers add to their usage, which the SDK passes over. */
const extrasSchema = z.object({
  prompt_tokens: count,
  completion_tokens: count,
  total_tokens: count,
  prompt_cache_hit_tokens: count,
  cached_tokens: count,
  prompt_tokens_details: z.object({ cache_write_tokens: count }).optional().catch(undefined),
  cost: count,
  is_byok: z.boolean().optional().catch(undefined),
  cost_details: z.object({ upstream_inference_cost: count }).optional().catch(undefined),
});

/** Groq sends usage under a name of its own. */
export function usageInChunk(chunk: unknown): unknown {
  const holder = chunk as { usage?: unknown; x_groq?: { usage?: unknown } } | undefined;
  return holder?.usage ?? holder?.x_groq?.usage;
}

export function readUsage(
  sdk: LanguageModelV3Usage | undefined,
  raw: unknown,
  { messages, tools }: Pick<Call, 'messages' | 'tools'>,
  reply: Pick<Reply, 'text' | 'reasoning' | 'toolCalls'>,
): { usage: Usage; reportedDollars?: number } {
  const extras = extrasSchema.safeParse(raw).data ?? {};
  const input = sdk?.inputTokens.total || extras.prompt_tokens;
  if (!input) {
    const reasoning = estimateTokens(reply.reasoning);
    const calls = (reply.toolCalls ?? []).map(({ name, input }) => ` ${name} ${input}`);
    const output = estimateTokens(reply.text + calls.join('')) + reasoning;
    return {
      usage: {
        input: estimateInput(messages, tools),
        cached: 0,
        cacheWrite: 0,
        output,
        reasoning,
        estimated: true,
      },
    };
  }
  // xAI leaves reasoning out of its completion tokens, but bills it and counts it in the total.
  const output = Math.max(
    sdk?.outputTokens.total ?? extras.completion_tokens ?? 0,
    (extras.total_tokens ?? 0) - input,
  );
  const usage = {
    input,
    cached: sdk?.inputTokens.cacheRead || extras.prompt_cache_hit_tokens || extras.cached_tokens || 0,
    cacheWrite: sdk?.inputTokens.cacheWrite || extras.prompt_tokens_details?.cache_write_tokens || 0,
    output,
    reasoning: sdk?.outputTokens.reasoning ?? 0,
    estimated: false,
  };
  if (!extras.is_byok) return { usage, reportedDollars: extras.cost };
  // With the user's own provider key behind it, OpenRouter's `cost` is only its fee.
  const upstream = extras.cost_details?.upstream_inference_cost;
  return { usage, reportedDollars: upstream === undefined ? undefined : upstream + (extras.cost ?? 0) };
}
