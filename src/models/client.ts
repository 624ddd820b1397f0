import type {
  LanguageModelV3FinishReason,
  LanguageModelV3StreamPart,
  LanguageModelV3Usage,
  SharedV3Warning,
} from '@ai-sdk/provider';
import { messageOf } from '../text';
import type { Connection } from './connection';
import { type Dialect, dialectFor } from './dialects';
import { CallFailure, failureFrom, failureIn, UNDER_WAY } from './failures';
import { MOST_BYTES } from './http';
import { Patience } from './patience';
import { promptOf } from './prompt';
import type { Message, Reply, ToolDefinition } from './reply';
import type { ModelSettings } from './settings';
import { Turn, type Written } from './turn';
import { readUsage, usageInChunk } from './usage';
import { type Wire, Wiretap } from './wiretap';

/** No honest reply is near it. The ceiling is ten characters a token at the highest output limit. */
const mostChars = ({ maxOutputTokens }: ModelSettings): number =>
  Math.min(2e6, 100_000 + maxOutputTokens * 64);

/** A stream wraps each token in a few hundred bytes. */
const mostBytes = ({ maxOutputTokens }: ModelSettings): number => MOST_BYTES + maxOutputTokens * 1000;

/** Showing a reply takes time in proportion to its length, so a longer one is shown only as it grows by a fiftieth. */
const SHOWN_AT_ONCE = 20_000;

export interface Request {
  connection: Connection;
  settings: ModelSettings;
  messages: Message[];
  tools?: ToolDefinition[];
  summaries?: boolean;
  signal?: AbortSignal;
  onText?(soFar: Written): void;
}

export interface Answer {
  reply: Omit<Reply, 'dollars' | 'reused'>;
  /** The bill, where the provider states it. */
  reportedDollars?: number;
  wire: Wire;
}

/** The SDK's model, which builds its schemas anew whenever it is made. It serves one call at a time. */
interface Line extends Pick<Request, 'connection' | 'summaries'> {
  dialect: Dialect;
  send: typeof fetch;
}

const freeLines = new WeakMap<ModelSettings, Line>();

function takeLine({ connection, settings, summaries = true }: Request, send: typeof fetch): Line {
  const free = freeLines.get(settings);
  freeLines.delete(settings);
  if (free?.connection === connection && free.summaries === summaries) return Object.assign(free, { send });
  const dialect = dialectFor({ connection, settings, summaries, fetch: (...sent) => line.send(...sent) });
  const line: Line = { connection, summaries, dialect, send };
  return line;
}

/** Straight from the provider's model, since agents run their own loops and each stage of a stream costs time. */
async function* partsOf(
  { connection, messages, tools }: Request,
  { dialect: { model, notes: _, ...settings } }: Line,
  abortSignal?: AbortSignal,
): AsyncGenerator<LanguageModelV3StreamPart> {
  const prompt = promptOf(connection, messages, tools);
  const { stream } = await model.doStream({ ...settings, ...prompt, includeRawChunks: true, abortSignal });
  const reader = stream.getReader();
  for (let part = await reader.read(); !part.done; part = await reader.read()) yield part.value;
}

function describeWarning(warning: SharedV3Warning): string {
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

function readFinish({ unified: reason, raw }: LanguageModelV3FinishReason): Reply['finish'] | undefined {
  if (reason === 'length') return 'length';
  if (reason === 'content-filter') return 'filtered';
  if (reason === 'stop' || reason === 'tool-calls') return 'stop';
  return reason === 'other' && raw && !/error|insufficient/i.test(raw) ? 'stop' : undefined;
}

/** Gemini reports a call that it could not read as the reason why the reply ended. */
function malformedCall(chunk: unknown): string | undefined {
  const ending = (chunk as { candidates?: { finishReason?: string; finishMessage?: string }[] } | undefined)
    ?.candidates?.[0];
  return ending?.finishReason === 'MALFORMED_FUNCTION_CALL' ? (ending.finishMessage ?? '') : undefined;
}

/** Makes one streamed call. It gives a whole reply or throws a `CallFailure`; half a reply is never returned. */
export async function callModel(request: Request): Promise<Answer> {
  const { connection, settings, messages, tools = [] } = request;
  const patience = new Patience(connection, request.signal);
  const tap = new Wiretap(connection, mostBytes(settings), patience.heard);
  const started = performance.now();

  const turn = new Turn(connection, messages, tools);
  const notes: string[] = [];
  let finish: Reply['finish'] | undefined;
  let usage: LanguageModelV3Usage | undefined;
  let rawUsage: unknown;
  let refusedCall: string | undefined;
  let error: unknown;
  let shown = 0;
  try {
    const line = takeLine(request, tap.fetch);
    notes.push(...(line.dialect.notes ?? []));
    for await (const part of partsOf(request, line, patience.signal)) {
      if (turn.read(part)) {
        if (turn.size > mostChars(settings)) throw new CallFailure('runaway', connection);
        if (shown > SHOWN_AT_ONCE && turn.size < shown * 1.02) continue;
        shown = turn.size;
        request.onText?.(turn.soFar);
      } else if (part.type === 'stream-start') notes.push(...part.warnings.map(describeWarning));
      else if (part.type === 'raw') {
        rawUsage = usageInChunk(part.rawValue) ?? rawUsage;
        refusedCall ??= malformedCall(part.rawValue);
        if (filledContext(part.rawValue)) throw new CallFailure('context', connection);
      } else if (part.type === 'error') error ??= part.error;
      else if (part.type === 'finish') {
        finish = readFinish(part.finishReason);
        usage = part.usage;
        // The SDK drops a call that has no name, or fails on it (below).
        if (part.finishReason.unified === 'tool-calls' && !turn.soFar.toolCalls) refusedCall ??= '';
      }
    }
    if (finish) freeLines.set(settings, line);
  } catch (thrown) {
    error ??= thrown;
  } finally {
    patience.end();
  }
  request.signal?.throwIfAborted();

  if (!tap.sent) throw new CallFailure('unsendable', connection, messageOf(error));
  // A few servers end a whole reply with no finish reason.
  if (tap.ranToTheEnd && /without a finish reason/.test(messageOf(error)))
    [finish, error] = ['stop', undefined];
  if (tap.ranToTheEnd && /Expected 'function.name'/.test(messageOf(error)))
    [refusedCall, error] = ['', undefined];
  const reported = tap.reportedError;
  let failure = failureIn(error) ?? (reported ? failureFrom(connection, 200, reported) : undefined);
  if (error || !finish) failure ??= patience.failure;
  if (error) failure ??= new CallFailure('cut', connection);
  if (failure?.kind === 'bad-call') refusedCall = failure.written;

  if (refusedCall !== undefined && tools.length > 0) {
    // The mistake is the model's, so it is the agent that answers it.
    turn.addRefusedCall(refusedCall);
    notes.push(failure?.message ?? 'The provider could not read a tool call that the model wrote.');
    [finish, failure] = ['stop', undefined];
  }
  if (failure || !finish) {
    failure ??= new CallFailure('cut', connection);
    const { text, reasoning, toolCalls } = turn.soFar;
    failure.mayBeBilled = UNDER_WAY.includes(failure.kind) || Boolean(text || reasoning || toolCalls);
    throw failure;
  }
  const written = turn.whole(finish);
  // Signatures are not text, but they are stored too. They may repeat the reasoning, in base 64.
  if ((written.native?.length ?? 0) > 3 * mostChars(settings))
    throw Object.assign(new CallFailure('runaway', connection), { mayBeBilled: true });
  const { reportedDollars, ...counted } = readUsage(usage, rawUsage, request, written);
  const reply = { ...written, finish, ...counted, latencyMs: Math.round(performance.now() - started), notes };
  // A stream may bring the key in pieces, which no search of it would find.
  const wire = turn.repeatsKey
    ? { ...tap.wire, response: '[Left out: the reply repeats the key.]' }
    : tap.wire;
  return { reply, reportedDollars, wire };
}

/** The body that `callModel` would send. Nothing leaves the page. */
export async function requestBody(request: Request): Promise<unknown> {
  let body: unknown;
  const capture: typeof fetch = async (_, init) => {
    body = JSON.parse(String(init?.body));
    throw new Error('Only a preview');
  };
  await partsOf(request, takeLine(request, capture))
    .next()
    .catch((error) => body ?? Promise.reject(error));
  return body;
}
