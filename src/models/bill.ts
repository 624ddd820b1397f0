import type { Message, Usage } from './reply';
import type { Price } from './settings';

/** Rough, and shaped like common tokenizers: short words, three digits at a time, single marks. */
export function estimateTokens(text: string): number {
  return text.match(/[A-Za-z]{1,7}|\d{1,3}|\n+|[^\s]/g)?.length ?? 0;
}

/** Chat templates add a few tokens around each message. */
const MESSAGE_OVERHEAD = 8;

export function estimateInput(messages: Message[]): number {
  return messages.reduce((sum, { content }) => sum + estimateTokens(content) + MESSAGE_OVERHEAD, 0);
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
export function worstBill(messages: Message[], maxOutputTokens: number, price: Price): number {
  const encoder = new TextEncoder();
  const bytes = messages.reduce(
    (sum, { content }) => sum + encoder.encode(content).length + MESSAGE_OVERHEAD,
    0,
  );
  return (bytes * Math.max(price.input, price.cacheWrite ?? 0) + maxOutputTokens * price.output) / 1e6;
}
