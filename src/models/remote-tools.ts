import type { CallToolResult } from '@modelcontextprotocol/client';
import type { Fresh } from './caller';
import { redact } from './connection';
import type { McpSession } from './mcp-session';
import { Pause, plainReply, type ToolDefinition } from './reply';
import { argumentsIn } from './tool-calls';
import type { ToolServer } from './tool-server';

const LONGEST_ANSWER = 20_000;
/** Of the raw result, whose text is in the reply. */
const KEPT_CHARS = 4000;

async function openSession(server: ToolServer, stop?: AbortSignal): Promise<McpSession> {
  return new (await import('./mcp-session')).McpSession(server, stop);
}

const hide = (text: string, { token = '' }: ToolServer): string => redact(text, { apiKey: token });

function cut(text: string, most: number): string {
  const mark = '\n[The rest is left out.]';
  // Providers refuse half of a surrogate pair.
  return text.length <= most
    ? text
    : text.slice(0, most - mark.length).replace(/[\ud800-\udbff]$/, '') + mark;
}

function textOf(block: CallToolResult['content'][number]): string {
  switch (block.type) {
    case 'text':
      return block.text;
    case 'resource':
      return 'text' in block.resource ? block.resource.text : `[resource: ${block.resource.uri}]`;
    case 'resource_link':
      return `[link: ${block.uri}]`;
    default:
      return `[${block.type}: ${block.mimeType}]`;
  }
}

function answerIn({ content, structuredContent, isError }: CallToolResult): string {
  const text = content.map(textOf).join('\n') || JSON.stringify(structuredContent) || '[no content]';
  return isError ? `Error: ${text.replace(/^Error: /, '')}` : text;
}

export async function listTools(server: ToolServer): Promise<ToolDefinition[]> {
  const session = await openSession(server);
  const tools = (await session.tools()).map(({ name, title, description, inputSchema }) => ({
    name,
    description: description ?? title ?? '',
    parameters: inputSchema,
  }));
  session.end();
  return JSON.parse(hide(JSON.stringify(tools), server));
}

/** One run's use of tool servers. Its sessions are its own, so that runs share no state there. */
export class RemoteTools {
  readonly #sessions = new Map<string, McpSession>();

  constructor(
    private readonly servers: ToolServer[],
    private readonly stop: AbortSignal,
  ) {}

  find(id: string): ToolServer | undefined {
    return this.servers.find((server) => server.id === id);
  }

  /** `input` is the text that the model wrote. */
  async call(id: string, name: string, input: string): Promise<Fresh> {
    const server = this.find(id);
    if (!server) throw new Pause(`There is no tool server named "${id}". Add it under Models.`);
    const session = this.#sessions.get(id) ?? (await openSession(server, this.stop));
    this.#sessions.set(id, session);
    const started = performance.now();
    const given = argumentsIn(input.trim() || '{}');
    const result: CallToolResult = given
      ? await session.call(name, given)
      : { isError: true, content: [{ type: 'text', text: 'the arguments must be a JSON object.' }] };
    return {
      reply: plainReply(cut(hide(answerIn(result), server), LONGEST_ANSWER), performance.now() - started),
      wire: {
        path: 'tools/call',
        request: { name, arguments: given ?? input },
        response: given ? cut(hide(JSON.stringify(result), server), KEPT_CHARS) : '[not sent]',
      },
    };
  }
}
