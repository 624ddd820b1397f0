import type { Message, ToolDefinition } from '../models/reply';
import { strikeDates } from './dates';
import { guessesIn } from './guesses';
import type { Names } from './names';

/** The same for every name and date. An alias in its place would tell a model that its guess was right. */
const MARK = '[withheld]';
const MOST_KEPT = 5000;

/** A code of digits alone may as well be a volume, and a symbol in small letters may be any word of ours. */
function mayBeOurs(symbol: string, found: string): boolean {
  if (/^\d+$/.test(found)) return true;
  return /[a-z]/.test(symbol) && /[a-z]/.test(found) && found.toLowerCase() === symbol.toLowerCase();
}

export interface Request {
  messages: Message[];
  tools?: ToolDefinition[];
}

/** The last check on a request. All that we wrote is masked already, so what it finds are the model's own guesses. */
export class Screen {
  /** A history sends the same texts at every step. */
  readonly #kept = new Map<string, string>();

  constructor(private readonly names: Names) {}

  request<T extends Request>(request: T): T {
    const { messages, tools } = request;
    const guesses = new Set<string>();
    const screened = messages.map((message): Message => {
      const { role, content, toolCalls, native } = message;
      // Whatever it gave as a symbol goes, real or not, or the difference would tell which are real.
      if (role === 'assistant')
        for (const text of [content, ...(toolCalls ?? []).map(({ input }) => input)])
          for (const word of guessesIn(text)) guesses.add(word);
      // A signature covers its whole turn.
      if (native) return message;
      const words = [...guesses].join('|').replaceAll('.', '\\.');
      const clean = (text: string): string =>
        this.#text(words ? text.replace(new RegExp(`(?<!\\w)(?:${words})(?![\\w+])`, 'g'), MARK) : text);
      return {
        ...message,
        content: clean(content),
        ...(toolCalls && { toolCalls: toolCalls.map((call) => ({ ...call, input: clean(call.input) })) }),
      };
    });
    return { ...request, messages: screened, ...(tools && { tools: this.#tools(tools) }) };
  }

  #tools(tools: ToolDefinition[]): ToolDefinition[] {
    return JSON.parse(JSON.stringify(tools), (key, value) =>
      typeof value === 'string' && key !== 'name' ? this.#text(value) : value,
    );
  }

  #text(text: string): string {
    if (this.#kept.size >= MOST_KEPT) this.#kept.clear();
    const clean =
      this.#kept.get(text) ??
      strikeDates(
        this.names.replace(text, (symbol, found) => (mayBeOurs(symbol, found) ? found : MARK)),
        MARK,
      );
    this.#kept.set(text, clean);
    return clean;
  }
}
