import {
  type CallWarning,
  type FinishReason,
  type LanguageModelUsage,
  type ModelMessage,
  streamText,
} from 'ai';
import { messageOf } from '../text';
import { type Connection, redact } from './connection';
import { dialectFor } from './dialects';
import { CallFailure, failureFrom } from './failures';
import type { Message, Reply } from './reply';
import type { ModelSettings } from './settings';
import { readUsage, usageInChunk } from './usage';
import { type Wire, Wiretap } from './wiretap';

// Warnings go to the inspector instead.
globalThis.AI_SDK_LOG_WARNINGS = false;

/** Long, because reasoning models and local ones can be silent for minutes. */
const LONGEST_SILENCE_MS = 600_000;
const MOST_CHARS_A_TOKEN = 64;

export interface Request {
  connection: Connection;
  settings: ModelSettings;
  messages: Message[];
  summaries?: boolean;
  signal?: AbortSignal;
  onText?(soFar: Pick<Reply, 'text' | 'reasoning'>): void;
}

export interface Answer {
  reply: Omit<Reply, 'dollars' | 'reused'>;
  /** The bill, where the provider states it. */
  reportedDollars?: number;
  wire: Wire;
}

function openStream(
  { connection, settings, messages, summaries = true }: Request,
  send: typeof fetch,
  signal?: AbortSignal,
) {
  const { notes = [], ...dialect } = dialectFor({ connection, settings, summaries, fetch: send });
  const system = messages.find(({ role }) => role === 'system');
  const { fullStream } = streamText({
    ...dialect,
    // Anthropic caches a prompt only when asked to.
    system: system && {
      role: 'system',
      content: system.content,
      providerOptions: { anthropic: { cacheControl: { type: 'ephemeral' } } },
    },
    messages: messages.filter((message) => message !== system) as ModelMessage[],
    maxRetries: 0,
    includeRawChunks: true,
    abortSignal: signal,
    onError: () => {},
  });
  return { fullStream, notes };
}

function describeWarning(warning: CallWarning): string {
  return warning.type === 'other'
    ? warning.message
    : (warning.details ?? `${warning.feature} is not supported`);
}

/** The SDK reports this as the output limit, which a briefer reply would cure. It would not. */
function filledContext(chunk: unknown): boolean {
  return (
    (chunk as { delta?: { stop_reason?: string } } | undefined)?.delta?.stop_reason ===
    'model_context_window_exceeded'
  );
}

function readFinish(reason: FinishReason | undefined, raw: string | undefined): Reply['finish'] | undefined {
  if (reason === 'length') return 'length';
  if (reason === 'content-filter') return 'filtered';
  if (reason === 'stop' || reason === 'tool-calls') return 'stop';
  return reason === 'other' && raw && !/error|insufficient/i.test(raw) ? 'stop' : undefined;
}

/** Makes one streamed call. It gives a whole reply or throws a `CallFailure`; half a reply is never returned. */
export async function callModel(request: Request): Promise<Answer> {
  const { connection, settings, messages } = request;
  const giveUp = new AbortController();
  const waitInSilence = () => setTimeout(() => giveUp.abort(), LONGEST_SILENCE_MS);
  let silence = waitInSilence();
  const tap = new Wiretap(connection, () => {
    clearTimeout(silence);
    silence = waitInSilence();
  });
  const started = performance.now();
  const signal = AbortSignal.any([giveUp.signal, request.signal ?? giveUp.signal]);
  const { fullStream, notes } = openStream(request, tap.fetch, signal);

  const written = { text: '', reasoning: '' };
  const redacted = () => ({
    text: redact(written.text, connection),
    reasoning: redact(written.reasoning, connection),
  });
  let finish: Reply['finish'] | undefined;
  let usage: LanguageModelUsage | undefined;
  let rawUsage: unknown;
  let error: unknown;
  try {
    for await (const part of fullStream) {
      if (part.type === 'text-delta' || part.type === 'reasoning-delta') {
        written[part.type === 'text-delta' ? 'text' : 'reasoning'] += part.text;
        if (
          written.text.length + written.reasoning.length >
          100_000 + settings.maxOutputTokens * MOST_CHARS_A_TOKEN
        ) {
          throw new CallFailure('runaway', connection);
        }
        request.onText?.(redacted());
      } else if (part.type === 'start-step') notes.push(...part.warnings.map(describeWarning));
      else if (part.type === 'raw') {
        rawUsage = usageInChunk(part.rawValue) ?? rawUsage;
        if (filledContext(part.rawValue)) throw new CallFailure('context', connection);
      } else if (part.type === 'error') error ??= part.error;
      else if (part.type === 'finish-step') {
        finish = readFinish(part.finishReason, part.rawFinishReason);
        usage = part.usage;
      }
    }
  } catch (thrown) {
    error ??= thrown;
  } finally {
    clearTimeout(silence);
    giveUp.abort();
  }
  request.signal?.throwIfAborted();

  const reported = tap.reportedError;
  // A few servers end a whole reply with no finish reason.
  if (tap.ranToTheEnd && /without a finish reason/.test(messageOf(error)))
    [finish, error] = ['stop', undefined];
  if (error || reported || !finish) {
    const failure =
      error instanceof CallFailure
        ? error
        : reported
          ? failureFrom(connection, 200, reported)
          : new CallFailure('cut', connection);
    failure.mayBeBilled =
      failure.kind === 'cut' || failure.kind === 'dropped' || written.text !== '' || written.reasoning !== '';
    throw failure;
  }
  const { reportedDollars, ...counted } = readUsage(usage, rawUsage, messages, written);
  const reply = {
    ...redacted(),
    finish,
    ...counted,
    latencyMs: Math.round(performance.now() - started),
    notes,
  };
  return { reply, reportedDollars, wire: tap.wire };
}

/** The body that `callModel` would send. Nothing leaves the page. */
export async function requestBody(request: Request): Promise<unknown> {
  let body: unknown;
  const capture: typeof fetch = async (_, init) => {
    body = JSON.parse(String(init?.body));
    throw new Error('Only a preview');
  };
  for await (const part of openStream(request, capture).fullStream) {
    if (part.type === 'error' && body === undefined) throw part.error;
  }
  return body;
}
