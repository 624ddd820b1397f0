import type { LanguageModelV3StreamPart } from '@ai-sdk/provider';
import { ChatReasoning } from './chat-habits';
import { type Connection, redact } from './connection';
import { type Marks, type Native, writeNative } from './native';
import { PROVIDERS } from './providers';
import type { Message, Reply, ToolCall, ToolDefinition } from './reply';
import { salvageCall, wireName, withUniqueIds } from './tool-calls';

export type Written = Pick<Reply, 'text' | 'reasoning' | 'toolCalls'>;

interface Block {
  type: 'text' | 'reasoning' | 'tool-call';
  id: string;
  text: string;
  name?: string;
  marks?: Marks;
  /** Of a call: the SDK has reported it whole. */
  whole?: boolean;
}

/** Counts against the limit, so that endless empty calls run into it too. */
const CHARS_A_BLOCK = 16;

/** The model's turn, put together from the stream in the order that it was written. */
export class Turn {
  /** Roughly how many characters have been written. */
  size = 0;
  readonly #blocks: Block[] = [];
  readonly #chatReasoning = new ChatReasoning();
  /** The SDK makes up a random id where the server gave none. These are the server's. */
  readonly #sentIds = new Set<string>();

  constructor(
    private readonly connection: Connection,
    private readonly messages: Message[],
    private readonly tools: ToolDefinition[] = [],
  ) {}

  /** True when there is more to show. */
  read(part: LanguageModelV3StreamPart): boolean {
    switch (part.type) {
      case 'raw':
        if (this.tools.length > 0) this.#readChunk(part.rawValue);
        return false;
      case 'text-start':
      case 'reasoning-start':
        this.#mark(this.#open(part.type === 'text-start' ? 'text' : 'reasoning', part.id), part);
        return false;
      case 'text-end':
      case 'reasoning-end':
        this.#mark(this.#find(part.type === 'text-end' ? 'text' : 'reasoning', part.id), part);
        return false;
      case 'text-delta':
      case 'reasoning-delta': {
        const block = this.#find(part.type === 'text-delta' ? 'text' : 'reasoning', part.id);
        this.#mark(block, part);
        return this.#write(block, part.delta);
      }
      case 'tool-input-start':
        this.#open('tool-call', part.id, part.toolName);
        return true;
      case 'tool-input-delta':
        return this.#write(this.#find('tool-call', part.id), part.delta);
      case 'tool-call': {
        const block =
          this.#ofType('tool-call').find(({ id, whole }) => id === part.toolCallId && !whole) ??
          this.#open('tool-call', part.toolCallId, part.toolName);
        block.whole = true;
        this.#mark(block, part);
        // The whole input serves only where none was streamed.
        return this.#write(block, block.text || part.input === '{}' ? '' : part.input);
      }
      default:
        return false;
    }
  }

  /** Adds a call that the provider would not pass on, so that the agent can answer it like any other. */
  addRefusedCall(written: string): void {
    const { name, input } = salvageCall(written);
    this.#write(this.#open('tool-call', '', name), input);
  }

  get soFar(): Written {
    const joined = (type: Block['type']): string =>
      this.#hide(this.#ofType(type).reduce((all, { text }) => all + text, ''));
    const calls = this.#ofType('tool-call').map(({ id, name = '', text }) => ({
      id: this.#sentIds.has(id) ? this.#hide(id) : '',
      name: this.tools.find((tool) => wireName(tool.name) === name)?.name ?? this.#hide(name),
      input: this.#hide(text),
    }));
    return {
      text: joined('text'),
      reasoning: joined('reasoning'),
      ...(calls.length > 0 && { toolCalls: withUniqueIds(calls, this.messages) }),
    };
  }

  get repeatsKey(): boolean {
    const written = this.#blocks.map(({ text }) => text).join('');
    return this.#hide(written) !== written;
  }

  whole(finish: Reply['finish']): Written & Pick<Reply, 'native'> {
    const written = this.soFar;
    const { toolCalls = [] } = written;
    // A call with no arguments may come as no text; but one that was cut off must not pass for it.
    if (finish === 'stop') for (const call of toolCalls) if (!call.input.trim()) call.input = '{}';
    const native = this.tools.length > 0 && writeNative(this.#native(toolCalls));
    return native ? { ...written, native: this.#hide(native) } : written;
  }

  #native(calls: ToolCall[]): Native {
    const chat = PROVIDERS[this.connection.provider].protocol === 'chat';
    const ids = calls.map(({ id }) => id);
    const parts = this.#blocks.flatMap(({ type, text, marks }): Native['parts'] => {
      if (type === 'text') return [{ type, length: this.#hide(text).length, marks }];
      if (type === 'reasoning') return marks ? [{ type, text, marks }] : [];
      // The SDK files Gemini's signature under our name for the protocol, and looks for it under Google's.
      return [{ type, id: ids.shift() ?? '', marks: chat && marks?.chat ? { google: marks.chat } : marks }];
    });
    return { parts, fields: this.#chatReasoning.fields };
  }

  #readChunk(chunk: unknown): void {
    this.#chatReasoning.read(chunk);
    for (const [, id] of (JSON.stringify(chunk) ?? '').matchAll(/"(?:call_)?id":"([^"]+)"/g))
      this.#sentIds.add(id);
  }

  #ofType(wanted: Block['type']): Block[] {
    return this.#blocks.filter(({ type }) => type === wanted);
  }

  #open(type: Block['type'], id: string, name?: string): Block {
    const block = { type, id, name, text: '' };
    this.#blocks.push(block);
    this.size += CHARS_A_BLOCK + (name?.length ?? 0);
    return block;
  }

  #find(type: Block['type'], id: string): Block {
    return this.#blocks.findLast((block) => block.type === type && block.id === id) ?? this.#open(type, id);
  }

  #write(block: Block, text: string): true {
    block.text += text;
    this.size += text.length;
    return true;
  }

  #mark(block: Block, { providerMetadata = {} }: { providerMetadata?: Marks }): void {
    for (const [provider, values] of Object.entries(providerMetadata)) {
      const given = Object.entries(values).filter(([, value]) => value !== undefined && value !== null);
      if (given.length === 0) continue;
      block.marks ??= {};
      block.marks[provider] = { ...block.marks[provider], ...Object.fromEntries(given) };
    }
  }

  #hide(text: string): string {
    return redact(text, this.connection);
  }
}
