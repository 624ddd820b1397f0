import {
  type AssistantContent,
  type JSONSchema7,
  jsonSchema,
  type ModelMessage,
  type SystemModelMessage,
  type ToolSet,
} from 'ai';
import type { Connection } from './connection';
import { type Marks, readNative } from './native';
import { PROVIDERS } from './providers';
import type { Message, ToolCall, ToolDefinition } from './reply';
import { argumentsIn, wireName } from './tool-calls';

type Part = Exclude<AssistantContent, string>[number];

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
function assistantTurn({ content, toolCalls = [], native }: Message): ModelMessage {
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

function modelMessage(message: Message): ModelMessage {
  const { role, content, answers } = message;
  if (role === 'assistant') return assistantTurn(message);
  if (role !== 'tool') return { role, content };
  if (!answers) throw new Error("A tool's result does not name the call that it answers.");
  const output = { type: 'text', value: content } as const;
  return {
    role,
    content: [{ type: 'tool-result', toolCallId: answers.id, toolName: wireName(answers.name), output }],
  };
}

/** With no `execute` and no check of the input: the agent does both. */
function toolSet(tools: ToolDefinition[], { provider }: Connection): ToolSet {
  // Left to itself, the Responses API makes every optional argument required.
  const strict = PROVIDERS[provider].protocol === 'responses' ? false : undefined;
  const set: ToolSet = Object.create(null);
  for (const { name, description, parameters } of tools) {
    if (set[wireName(name)]) throw new Error(`Two tools are named "${name}".`);
    const schema = { type: 'object', properties: {}, ...parameters } as JSONSchema7;
    set[wireName(name)] = { description, inputSchema: jsonSchema(schema), strict };
  }
  return set;
}

/** Our messages and tools in the SDK's terms. */
export function promptOf(
  connection: Connection,
  messages: Message[],
  tools: ToolDefinition[] = [],
): { system?: SystemModelMessage; messages: ModelMessage[]; tools?: ToolSet } {
  const first = messages.find(({ role }) => role === 'system');
  const system = first && ({ role: 'system', content: first.content, providerOptions: CACHED } as const);
  const rest = messages.filter((message) => message !== first).map(modelMessage);
  if (tools.length === 0) return { system, messages: rest };
  // The next turn of a loop sends all of this again.
  const last = rest.at(-1);
  if (last) last.providerOptions = { ...last.providerOptions, ...CACHED };
  return { system, messages: rest, tools: toolSet(tools, connection) };
}
