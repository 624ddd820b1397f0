import { createGoogleGenerativeAI } from '@ai-sdk/google';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import type { EmbeddingModelV3 } from '@ai-sdk/provider';
import { counted } from '../text';
import type { Connection } from './connection';
import { CallFailure, failureFrom, failureIn, UNDER_WAY } from './failures';
import { readText, send } from './http';
import { Patience } from './patience';
import { PROVIDERS } from './providers';
import type { Message, Usage } from './reply';
import { argumentsIn } from './tool-calls';
import { readUsage, usageInChunk } from './usage';
import { reportsFailure, type Wire } from './wiretap';

/** No token is shorter than a byte. Hosted models read 8,192 or cut the rest themselves; local ones often 512. */
const MOST_BYTES = { hosted: 6000, local: 1200 };

/** The texts as they are sent: cut, never empty, and in batches that the provider takes. */
export function batchesOf(
  { provider }: Connection,
  messages: Message[],
): { batches: Message[][]; cut: number } {
  const room = new Uint8Array(MOST_BYTES[PROVIDERS[provider].local ? 'local' : 'hosted']);
  const size = provider === 'qwen' ? 10 : 32;
  const encoder = new TextEncoder();
  const batches: Message[][] = [];
  let cut = 0;
  for (const [at, { role, content }] of messages.entries()) {
    const { read } = encoder.encodeInto(content, room);
    if (read < content.length) cut++;
    if (at % size === 0) batches.push([]);
    batches[batches.length - 1].push({ role, content: content.slice(0, read).trim() || '(empty)' });
  }
  return { batches, cut };
}

function embeddingModel(
  { provider, baseUrl, apiKey }: Connection,
  id: string,
  send: typeof fetch,
): EmbeddingModelV3 {
  const settings = { baseURL: baseUrl, apiKey, fetch: send };
  switch (PROVIDERS[provider].protocol) {
    case 'responses':
      return createOpenAI(settings).embeddingModel(id);
    case 'gemini':
      return createGoogleGenerativeAI(settings).embeddingModel(id);
    default:
      return createOpenAICompatible({ ...settings, name: 'chat' }).embeddingModel(id);
  }
}

export interface Embedded {
  vectors: number[][];
  usage: Usage;
  reportedDollars?: number;
  path: Wire['path'];
}

/** Embeds one batch, or throws a `CallFailure`. */
export async function embedBatch(
  connection: Connection,
  model: string,
  batch: Message[],
  stop?: AbortSignal,
): Promise<Embedded> {
  const patience = new Patience(connection, stop);
  let path = '';
  let body: string | undefined;
  const read: typeof fetch = async (url, init = {}) => {
    path = String(url).slice(connection.baseUrl.length);
    const response = await send(connection, String(url), init);
    body = await readText(response);
    if (reportsFailure(body)) throw failureFrom(connection, 200, body);
    return new Response(body, response);
  };
  try {
    const { embeddings: vectors } = await embeddingModel(connection, model, read).doEmbed({
      values: batch.map(({ content }) => content),
      abortSignal: patience.signal,
    });
    if (
      vectors.length !== batch.length ||
      vectors.some(({ length }) => !length || length !== vectors[0].length)
    )
      throw new Error();
    const raw = usageInChunk(argumentsIn(body ?? ''));
    const { usage, reportedDollars } = readUsage(
      undefined,
      raw,
      { messages: batch },
      { text: '', reasoning: '' },
    );
    return { vectors, usage: { ...usage, output: 0 }, reportedDollars, path };
  } catch (error) {
    stop?.throwIfAborted();
    const unusable = `a reply without ${counted(batch.length, 'vector')} of one length`;
    const failure =
      failureIn(error) ??
      patience.failure ??
      (body === undefined
        ? new CallFailure('cut', connection)
        : new CallFailure('not-an-api', connection, unusable));
    failure.mayBeBilled = failure !== error || UNDER_WAY.includes(failure.kind);
    throw failure;
  } finally {
    patience.end();
  }
}
