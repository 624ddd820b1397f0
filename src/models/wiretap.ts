import { mendLine, mendStream } from './chat-habits';
import { type Connection, redact } from './connection';
import { CallFailure, failureFrom } from './failures';
import { bounded, readText, sendUnbounded } from './http';
import { PROVIDERS } from './providers';
import { argumentsIn } from './tool-calls';

/** A call as it went over the network, without the host, the headers or the key. */
export interface Wire {
  path: string;
  request: unknown;
  response: string;
}

/** Of each end of a raw reply. Its text and reasoning are kept whole elsewhere. */
const KEPT_CHARS = 32_000;

interface StreamEvent {
  type?: string;
  error?: unknown;
  response?: { error?: unknown };
  choices?: { error?: unknown }[];
  base_resp?: { status_code?: number };
}

/** Only these places count: a tool's schema or its arguments may have a field named "error" too. */
export function reportsFailure(line: string): boolean {
  const event: StreamEvent = (/error|status_code/.test(line) && argumentsIn(line)) || {};
  const { type, error, response, choices, base_resp } = event;
  return Boolean(
    type === 'error' || error || response?.error || choices?.[0]?.error || base_resp?.status_code,
  );
}

/** The `fetch` that the SDK is given: it records the call and evens out servers' habits. */
export class Wiretap {
  #path = '';
  #request: unknown;
  #head = '';
  #tail = '';
  #length = 0;

  constructor(
    private readonly connection: Connection,
    private readonly mostBytes: number,
    private readonly onBytes: () => void,
  ) {}

  readonly fetch: typeof fetch = async (input, init = {}) => {
    const url = String(input);
    this.#path = url.slice(this.connection.baseUrl.length);
    this.#request = JSON.parse(String(init.body));
    const response = await sendUnbounded(this.connection, url, init);
    const type = response.headers.get('content-type') ?? '';
    if (type.includes('html') || !response.body) throw new CallFailure('not-an-api', this.connection);
    if (type.includes('application/json'))
      return this.#asStream(await readText(bounded(response, this.mostBytes, this.connection)));
    let heard = 0;
    const hear = (text: string, bytes: number): void => {
      heard += bytes;
      if (heard > this.mostBytes) throw new CallFailure('runaway', this.connection);
      this.#keep(text);
    };
    return new Response(response.body.pipeThrough(mendStream(hear)), response);
  };

  get wire(): Wire {
    const skipped = this.#length - this.#head.length - this.#tail.length;
    const gap = skipped > 0 ? `\n\n[${skipped} characters left out]\n\n` : '';
    return {
      path: this.#path,
      request: this.#request,
      response: redact(this.#head + gap + this.#tail, this.connection),
    };
  }

  /** The last event of the stream that reports a failure, in the provider's own form. */
  get reportedError(): string | undefined {
    const lines = `${this.#head}${this.#tail}`.split('\n').map((line) => line.replace(/^data: ?/, ''));
    return lines.findLast(reportsFailure);
  }

  get sent(): boolean {
    return this.#request !== undefined;
  }

  get ranToTheEnd(): boolean {
    return /\[DONE\]\s*(\n:|$)/.test(`${this.#head}${this.#tail}`);
  }

  #keep(text: string): void {
    this.onBytes();
    this.#length += text.length;
    const room = KEPT_CHARS - this.#head.length;
    this.#head += text.slice(0, room);
    this.#tail = (this.#tail + text.slice(room)).slice(-KEPT_CHARS);
  }

  /** Some servers ignore `stream`, and some send a failure as plain JSON under 200. */
  #asStream(body: string): Response {
    this.#keep(body);
    let json: {
      choices?: { message?: { tool_calls?: object[] }; finish_reason?: string }[];
      error?: unknown;
      base_resp?: { status_code?: number };
    };
    try {
      json = JSON.parse(body) ?? {};
    } catch {
      throw new CallFailure('not-an-api', this.connection);
    }
    if (json.error || json.base_resp?.status_code) throw failureFrom(this.connection, 200, body);
    if (!Array.isArray(json.choices) || PROVIDERS[this.connection.provider].protocol !== 'chat') {
      throw new CallFailure('not-an-api', this.connection);
    }
    const choices = json.choices.map(({ message, finish_reason }) => ({
      delta: { ...message, tool_calls: message?.tool_calls?.map((call, index) => ({ ...call, index })) },
      finish_reason: finish_reason ?? 'stop',
    }));
    return new Response(`${mendLine(`data: ${JSON.stringify({ ...json, choices })}`)}\n\n`, {
      headers: { 'content-type': 'text/event-stream' },
    });
  }
}
