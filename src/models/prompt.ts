import type {
  JSONSchema7,
  LanguageModelV3CallOptions,
  LanguageModelV3FunctionTool,
  LanguageModelV3Message,
} from '@ai-sdk/provider';
import type { Connection } from './connection';
import { type Marks, readNative } from './native';
import { PROVIDERS } from './providers';
import type { Message, ToolCall, ToolDefinition } from './reply';
import { argumentsIn, wireName } from './tool-calls';

type Part = Extract<LanguageModelV3Message, { role: 'assistant' }>['content'][number];

/** Anthropic caches a prompt only when asked to. */
const CACHED = { anthropic: { cacheControl: { type: 'ephemeral' } } };

function callPart({ id, name, input }: ToolCall, marks?: Marks): Part {
  return {
    type: 'tool-call',
    toolCallId: id,
    toolName: wireName(name),
    // Providers refuse a history whose arguments are not an object.
    input: argumentsIn(input) ?? { unreadable_arguments: input },
    providerOptions: marks,
  };
}

/** Signatures hold only if the parts go back in their order. */
function assistantTurn({ content, toolCalls = [], native }: Message): LanguageModelV3Message {
  const { parts: places, fields } = readNative(native);
  const parts: Part[] = [];
  const say = (text: string, marks?: Marks): void => {
    // Anthropic refuses a blank block.
    if (text.trim()) parts.push({ type: 'text', text, providerOptions: marks });
  };
  const unplaced = new Map(toolCalls.map((call) => [call.id, call]));
  let said = 0;
  for (const place of places) {
    if (place.type === 'reasoning') {
      parts.push({ type: 'reasoning', text: place.text, providerOptions: place.marks });
    } else if (place.type === 'text') {
      say(content.slice(said, said + place.length), place.marks);
      said += place.length;
    } else {
      const call = unplaced.get(place.id);
      if (call) parts.push(callPart(call, place.marks));
      unplaced.delete(place.id);
    }
  }
  say(content.slice(said));
  for (const call of unplaced.values()) parts.push(callPart(call));
  // No provider takes a turn that is empty, or is only reasoning.
  if (parts.every(({ type }) => type === 'reasoning')) say('(no reply)');
  return { role: 'assistant', content: parts, providerOptions: fields && { openaiCompatible: fields } };
}

function modelMessage(message: Message): LanguageModelV3Message {
  const { role, content, answers } = message;
  if (role === 'assistant') return assistantTurn(message);
  if (role === 'system') return { role, content };
  if (role === 'user') return { role, content: [{ type: 'text', text: content }] };
  if (!answers) throw new Error("A tool's result does not name the call that it answers.");
  const output = { type: 'text', value: content } as const;
  return {
    role,
    content: [{ type: 'tool-result', toolCallId: answers.id, toolName: wireName(answers.name), output }],
  };
}

/** Gemini takes the results of one turn's calls only together. */
function withResultsJoined(messages: LanguageModelV3Message[]): LanguageModelV3Message[] {
  const joined: LanguageModelV3Message[] = [];
  for (const message of messages) {
    const last = joined.at(-1);
    if (message.role === 'tool' && last?.role === 'tool') last.content.push(...message.content);
    else joined.push(message);
  }
  return joined;
}

function checkResults(messages: Message[]): void {
  const answered = new Set(messages.map(({ answers }) => answers?.id));
  const open = messages.flatMap(({ toolCalls = [] }) => toolCalls).find(({ id }) => !answered.has(id));
  if (open) throw new Error(`A result is missing for the call to "${open.name}".`);
}

function toolsOf(tools: ToolDefinition[], { provider }: Connection): LanguageModelV3FunctionTool[] {
  // Left to itself, the Responses API makes every optional argument required.
  const strict = PROVIDERS[provider].protocol === 'responses' && { strict: false };
  return tools.map(({ name, description, parameters }, place) => {
    if (tools.findIndex((tool) => wireName(tool.name) === wireName(name)) < place)
      throw new Error(`Two tools are named "${name}".`);
    const inputSchema = { type: 'object', properties: {}, ...parameters } as JSONSchema7;
    return { type: 'function', name: wireName(name), description, inputSchema, ...strict };
  });
}

/** Our messages and tools in the SDK's terms. */
export function promptOf(
  connection: Connection,
  messages: Message[],
  tools: ToolDefinition[] = [],
): Pick<LanguageModelV3CallOptions, 'prompt' | 'tools' | 'toolChoice'> {
  const first = messages.find(({ role }) => role === 'system');
  const rest = withResultsJoined(messages.filter((message) => message !== first).map(modelMessage));
  const last = rest.at(-1);
  if (!last) throw new Error('It has no message but the system prompt.');
  checkResults(messages);
  const prompt = first ? [{ ...modelMessage(first), providerOptions: CACHED }, ...rest] : rest;
  if (tools.length === 0) return { prompt };
  // The next turn of a loop sends all of this again.
  last.providerOptions = { ...last.providerOptions, ...CACHED };
  return { prompt, tools: toolsOf(tools, connection), toolChoice: { type: 'auto' } };
}
