// What chat completions servers do with tool calls that the SDK refuses or passes over.
import type { Native } from './native';
import { argumentsIn } from './tool-calls';

interface Delta {
  tool_calls?: { id?: unknown; function?: { arguments?: unknown } }[];
  reasoning_content?: unknown;
  reasoning?: unknown;
  reasoning_details?: unknown;
}

function deltaOf(chunk: unknown): Delta {
  return (chunk as { choices?: { delta?: Delta }[] } | undefined)?.choices?.[0]?.delta ?? {};
}

/** Some servers send a call's arguments as an object, or its id as a number. */
export function mendLine(line: string): string {
  const chunk = line.startsWith('data:') && line.includes('"tool_calls"') && argumentsIn(line.slice(5));
  const calls = chunk && deltaOf(chunk).tool_calls;
  if (!Array.isArray(calls)) return line;
  for (const call of calls.filter(Boolean)) {
    call.function ??= {};
    const input = call.function.arguments ?? '';
    if (typeof input !== 'string') call.function.arguments = JSON.stringify(input);
    if (typeof call.id !== 'string') call.id = undefined;
  }
  return `data: ${JSON.stringify(chunk)}`;
}

/** An event that adds to one text and does nothing else: what goes before the addition, the addition, and the rest. */
const ADDITION =
  /^(data: ?\{.*?"delta": ?\{"(?:content|reasoning|reasoning_content)": ?")((?:[^"\\]|\\.)*)("\}.*)$/s;
const LONGEST_ADDITION = 2000;

/** Makes one event of tokens that arrived together, since the SDK spends far longer on an event than on its text. */
export function joinTokens(lines: string[]): string[] {
  const joined: string[] = [];
  let last: { place: number; before: string; text: string; after: string } | undefined;
  for (const line of lines) {
    const [, before, text, after] = (line.length < LONGEST_ADDITION && ADDITION.exec(line)) || [];
    if (
      last?.place === joined.length - 2 &&
      !joined[last.place + 1].trim() &&
      before === last.before &&
      after === last.after
    ) {
      last.text += text;
      joined.splice(last.place, 2, before + last.text + after);
    } else {
      if (before) last = { place: joined.length, before, text, after };
      joined.push(line);
    }
  }
  return joined;
}

const LAST_EVENT = /^data: ?(\[DONE\]|\{"type": ?"(message_stop|response\.(completed|incomplete))")/;

/** Closing at once would cost the next call a new connection. */
const LINGER_MS = 1000;

/**
 * Also ends a stream that stays open after its last event, so that a whole reply is not thrown away. `onText`
 * gets the text as it came. It is one stage, since each costs more than this work.
 */
export function mendStream(
  onText: (text: string, bytes: number) => void,
): TransformStream<Uint8Array, Uint8Array> {
  const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
  let open = '';
  let linger: ReturnType<typeof setTimeout> | undefined;
  return new TransformStream({
    transform(bytes, controller) {
      const text = decoder.decode(bytes, { stream: true });
      onText(text, bytes.length);
      const lines = text.split('\n');
      lines[0] = open + lines[0];
      open = lines.pop() ?? '';
      if (lines.length > 0)
        controller.enqueue(encoder.encode(`${joinTokens(lines.map(mendLine)).join('\n')}\n`));
      if (lines.some((line) => LAST_EVENT.test(line)))
        linger ??= setTimeout(() => controller.terminate(), LINGER_MS);
    },
    flush(controller) {
      clearTimeout(linger);
      if (open) controller.enqueue(encoder.encode(mendLine(open)));
    },
  });
}

type Detail = Record<string, string | number | null>;

/** Gathers reasoning under the name that the server gave it, since some refuse any other. */
export class ChatReasoning {
  readonly #texts: Record<string, string> = {};
  readonly #details: Detail[] = [];

  read(chunk: unknown): void {
    const delta = deltaOf(chunk);
    for (const field of ['reasoning_content', 'reasoning'] as const) {
      const text = delta[field];
      if (text && typeof text === 'string') this.#texts[field] = (this.#texts[field] ?? '') + text;
    }
    if (Array.isArray(delta.reasoning_details))
      for (const detail of delta.reasoning_details.filter(Boolean)) this.#addDetail(detail);
  }

  get fields(): Native['fields'] {
    if (this.#details.length > 0) return { reasoning_details: this.#details };
    return Object.keys(this.#texts).length > 0 ? this.#texts : undefined;
  }

  /** OpenRouter streams a block in fragments, and its signature holds only for the whole. */
  #addDetail(detail: Detail): void {
    const last = this.#details.at(-1);
    const field = detail.type === 'reasoning.summary' ? 'summary' : 'text';
    const continues = last && last.type === detail.type && last.index === detail.index && !last.signature;
    if (!continues || detail.type === 'reasoning.encrypted') {
      this.#details.push({ ...detail });
      return;
    }
    const text = `${last[field] ?? ''}${detail[field] ?? ''}`;
    for (const [name, value] of Object.entries(detail)) last[name] ||= value;
    last[field] = text;
  }
}
