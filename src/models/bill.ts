import type { Message, ToolDefinition, Usage } from './reply';
import type { Price } from './settings';

/** Rough, and shaped like common tokenizers: short words, three digits at a time, single marks. */
export function estimateTokens(text: string): number {
  return text.match(/[A-Za-z]{1,7}|\d{1,3}|\n+|[^\s]/g)?.length ?? 0;
}

/** Chat templates add a few tokens around each message. */
const MESSAGE_OVERHEAD = 8;

/** Providers add their own words on how to call tools. Anthropic's, the longest, are under this. */
const MOST_TOOL_OVERHEAD = 1000;

/** All that the model is given to read, but for its own earlier reasoning. */
function textsIn(messages: Message[], tools: ToolDefinition[]): string[] {
  const json = (value: unknown): string => (value ? JSON.stringify(value) : '');
  return [
    ...messages.map(({ content, toolCalls, answers }) => content + json(toolCalls) + json(answers)),
    ...tools.map(json),
  ];
}

export function estimateInput(messages: Message[], tools: ToolDefinition[] = []): number {
  // Much of it is encrypted, so its length is all there is to go by.
  const reasoning = messages.reduce((sum, { native = '' }) => sum + Math.ceil(native.length / 4), 0);
  return textsIn(messages, tools).reduce(
    (sum, text) => sum + estimateTokens(text) + MESSAGE_OVERHEAD,
    reasoning,
  );
}

export function billOf(usage: Omit<Usage, 'reasoning' | 'estimated'>, price: Price): number {
  const fresh = Math.max(0, usage.input - usage.cached - usage.cacheWrite);
  const input =
    fresh * price.input +
    usage.cached * (price.cached ?? price.input) +
    usage.cacheWrite * (price.cacheWrite ?? price.input);
  return (input + usage.output * price.output) / 1e6;
}

/** The most that a call can cost: no token is shorter than a byte, and the output has its limit. */
export function worstBill(
  messages: Message[],
  maxOutputTokens: number,
  price: Price,
  tools: ToolDefinition[] = [],
): number {
  const encoder = new TextEncoder();
  const bytes = [...textsIn(messages, tools), ...messages.flatMap(({ native }) => native ?? [])].reduce(
    (sum, text) => sum + encoder.encode(text).length + MESSAGE_OVERHEAD,
    tools.length > 0 ? MOST_TOOL_OVERHEAD : 0,
  );
  return (bytes * Math.max(price.input, price.cacheWrite ?? 0) + maxOutputTokens * price.output) / 1e6;
}
