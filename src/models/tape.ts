import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { z } from '../schema';
import {
  type Call,
  type Message,
  messageSchema,
  replySchema,
  type ToolDefinition,
  toolDefinitionSchema,
} from './reply';
import type { Wire } from './wiretap';

/** One answer from outside. What calls have in common is stored once, and named here by its hash. */
export const tapeEntrySchema = z.object({
  step: z.int().min(0),
  index: z.int().min(0),
  /** Equal for calls that may share a reply. */
  key: z.string(),
  /** A hash of the address that answered; empty for an imported reply. */
  endpoint: z.string(),
  /** `rest`: the message's other fields, as JSON. */
  messages: z.array(
    z.object({ role: messageSchema.shape.role, text: z.string(), rest: z.string().optional() }),
  ),
  /** The definitions, as JSON. */
  tools: z.string().optional(),
  reply: replySchema,
  wire: z.object({ path: z.string(), request: z.string(), response: z.string() }),
});
export type TapeEntry = z.infer<typeof tapeEntrySchema>;

/** By hash. */
export type Texts = Record<string, string>;

export function hashText(text: string): string {
  return bytesToHex(sha256(utf8ToBytes(text))).slice(0, 32);
}

function keep(text: string, texts: Texts): string {
  const hash = hashText(text);
  texts[hash] = text;
  return hash;
}

/** Names what a call asks by hash, and adds the texts to `texts`. */
export function packCall(
  { messages, tools = [] }: Pick<Call, 'messages' | 'tools'>,
  texts: Texts,
): Pick<TapeEntry, 'messages' | 'tools'> {
  return {
    messages: messages.map(({ role, content, toolCalls, native, answers }) => {
      const rest = JSON.stringify({ toolCalls, native, answers });
      return { role, text: keep(content, texts), ...(rest !== '{}' && { rest: keep(rest, texts) }) };
    }),
    ...(tools.length > 0 && { tools: keep(JSON.stringify(tools), texts) }),
  };
}

/** Changes the parts of a request that the next turn of a tool loop repeats: its tools, and each message. */
function mapPieces(request: unknown, change: (piece: unknown) => unknown): unknown {
  if (typeof request !== 'object' || request === null || !('tools' in request)) return request;
  return Object.fromEntries(
    Object.entries(request).map(([field, value]) => {
      if (field === 'tools') return [field, change(value)];
      return [
        field,
        /^(messages|input|contents)$/.test(field) && Array.isArray(value) ? value.map(change) : value,
      ];
    }),
  );
}

const hashOfPiece = (piece: unknown): string => (piece as { $json: string }).$json;

/** Adds the request's repeated pieces to `texts`. */
export function packWire(wire: Wire, texts: Texts): TapeEntry['wire'] {
  const hashes = new Map(Object.entries(texts).map(([hash, text]) => [text, hash]));
  const write = (json: unknown): string =>
    JSON.stringify(json, (key, value) =>
      key !== '$text' && hashes.has(value) ? { $text: hashes.get(value) } : value,
    );
  return {
    ...wire,
    request: write(mapPieces(wire.request, (piece) => ({ $json: keep(write(piece), texts) }))),
  };
}

/** The texts that `unpackCall` needs. */
export function hashesOf({ messages, tools, wire }: TapeEntry): string[] {
  const hashes = [tools, ...messages.flatMap(({ text, rest }) => [text, rest])];
  mapPieces(JSON.parse(wire.request), (piece) => hashes.push(hashOfPiece(piece)));
  return [...new Set(hashes)].filter((hash) => hash !== undefined);
}

/** A call as the inspector shows it. */
export interface RecordedCall {
  messages: Message[];
  tools?: ToolDefinition[];
  wire: Wire;
}

export function unpackCall({ messages, tools, wire }: TapeEntry, texts: Texts): RecordedCall {
  // A model can write `$text` in its arguments too.
  const read = (json: string): unknown =>
    JSON.parse(json, (_, value) =>
      typeof value?.$text === 'string' && Object.hasOwn(texts, value.$text) ? texts[value.$text] : value,
    );
  return {
    messages: messages.map(({ role, text, rest }) =>
      messageSchema.parse({ ...(rest && JSON.parse(texts[rest])), role, content: texts[text] }),
    ),
    ...(tools && { tools: toolDefinitionSchema.array().parse(JSON.parse(texts[tools])) }),
    wire: { ...wire, request: mapPieces(read(wire.request), (piece) => read(texts[hashOfPiece(piece)])) },
  };
}
