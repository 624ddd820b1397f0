import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from '../schema';
import { type Message, messageSchema, replySchema } from './reply';
import type { Wire } from './wiretap';

/** One answer from outside. Message texts are stored once, and named here by their hash. */
export const tapeEntrySchema = z.object({
  step: z.int().min(0),
  index: z.int().min(0),
  /** Equal for calls that may share a reply. */
  key: z.string(),
  /** A hash of the address that answered; empty for an imported reply. */
  endpoint: z.string(),
  messages: z.array(z.object({ role: messageSchema.shape.role, text: z.string() })),
  reply: replySchema,
  wire: z.object({ path: z.string(), request: z.string(), response: z.string() }),
});
export type TapeEntry = z.infer<typeof tapeEntrySchema>;

/** By hash. */
export type Texts = Record<string, string>;

export function hashText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, 32);
}

export function textsOf(messages: Message[]): { refs: TapeEntry['messages']; texts: Texts } {
  const refs = messages.map(({ role, content }) => ({ role, text: hashText(content) }));
  return { refs, texts: Object.fromEntries(refs.map(({ text }, i) => [text, messages[i].content])) };
}

export function packWire(wire: Wire, texts: Texts): TapeEntry['wire'] {
  const hashes = new Map(Object.entries(texts).map(([hash, text]) => [text, hash]));
  const request = JSON.stringify(wire.request, (key, value) =>
    key !== '$text' && hashes.has(value) ? { $text: hashes.get(value) } : value,
  );
  return { ...wire, request };
}

/** A call as the inspector shows it. */
export interface RecordedCall {
  messages: Message[];
  wire: Wire;
}

export function unpackCall({ messages, wire }: TapeEntry, texts: Texts): RecordedCall {
  return {
    messages: messages.map(({ role, text }) => ({ role, content: texts[text] })),
    wire: {
      ...wire,
      request: JSON.parse(wire.request, (_, value) => (value?.$text ? texts[value.$text] : value)),
    },
  };
}
