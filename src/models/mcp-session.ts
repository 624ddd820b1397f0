// First, since it stops Zod from probing `eval`. The client's browser build leaves out Ajv, which needs it.
import '../schema';
import {
  type CallToolResult,
  Client,
  isJSONRPCRequest,
  ProtocolError,
  ProtocolErrorCode,
  StreamableHTTPClientTransport,
  type Tool,
} from '@modelcontextprotocol/client';
import { answersAt, isRedirect, PRIVATE } from './http';
import {
  BROKE_OFF,
  blocksOrigin,
  pauseFor,
  REDIRECTED,
  sessionIsGone,
  ToolServerFault,
  UNREACHABLE,
} from './mcp-failures';
import { Pause } from './reply';
import type { ToolServer } from './tool-server';

const HANDSHAKE_MS = 30_000;
const LONGEST_CALL_MS = 120_000;

async function send(url: string | URL, init: RequestInit = {}): Promise<Response> {
  // The client would keep a stream open for news from the server. Browsers allow six to a host, and we want no news.
  if (init.method === 'GET' && !new Headers(init.headers).has('last-event-id'))
    return new Response(null, { status: 405 });
  const response = await fetch(url, { ...init, ...PRIVATE }).catch(async (error) => {
    if (init.signal?.aborted) throw error;
    throw new ToolServerFault((await answersAt(String(url))) ? blocksOrigin() : UNREACHABLE);
  });
  if (isRedirect(response)) throw new ToolServerFault(REDIRECTED);
  return response;
}

/** Fails a request whose stream ends without its answer. The client alone would wait out its time limit. */
class Transport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    if (!isJSONRPCRequest(message)) return super.send(message, options);
    const error = { code: ProtocolErrorCode.InternalError, message: BROKE_OFF };
    // A request that has had its answer takes no notice of a second.
    const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error });
    return super.send(message, { ...options, onRequestStreamEnd });
  }
}

/** One caller's talk with a tool server. It connects when first needed, and whatever fails throws a `Pause`. */
export class McpSession {
  #open: { client: Client; transport: Transport } | undefined;

  constructor(
    private readonly server: ToolServer,
    private readonly stop?: AbortSignal,
  ) {}

  /** From every page of the list. */
  tools(): Promise<Tool[]> {
    return this.#use(async (client) => (await client.listTools(undefined, { timeout: HANDSHAKE_MS })).tools);
  }

  call(name: string, input: Record<string, unknown>): Promise<CallToolResult> {
    return this.#use(async (client) => {
      try {
        // Not `callTool`, which would throw away an answer that strays from the tool's output schema.
        return await client.request(
          { method: 'tools/call', params: { name, arguments: input } },
          { signal: this.stop, timeout: LONGEST_CALL_MS },
        );
      } catch (error) {
        if (!(error instanceof ProtocolError)) throw error;
        if (error.code === ProtocolErrorCode.MethodNotFound || error.message === BROKE_OFF) throw error;
        return { isError: true, content: [{ type: 'text', text: error.message }] };
      }
    });
  }

  /** Lets the server forget the session. It need not, so a refusal is no failure. */
  end(): void {
    const { client, transport } = this.#open ?? {};
    this.#open = undefined;
    void transport
      ?.terminateSession()
      .catch(() => {})
      .then(() => client?.close());
  }

  async #connect(): Promise<Client> {
    const { url, token } = this.server;
    const client = new Client({ name: 'Tapebench', version: '1' });
    const transport = new Transport(new URL(url), {
      fetch: send,
      requestInit: token ? { headers: { authorization: `Bearer ${token}` } } : undefined,
    });
    this.#open = { client, transport };
    await client.connect(transport, { signal: this.stop, timeout: HANDSHAKE_MS });
    return client;
  }

  async #use<T>(work: (client: Client) => Promise<T>, mayReconnect = true): Promise<T> {
    try {
      return await work(this.#open?.client ?? (await this.#connect()));
    } catch (error) {
      const hadSession = this.#open?.transport.sessionId !== undefined;
      // Closing drops the request too, which a server may never answer.
      await this.#open?.client.close();
      this.#open = undefined;
      if (this.stop?.aborted) throw new Pause();
      if (hadSession && mayReconnect && sessionIsGone(error)) return this.#use(work, false);
      throw pauseFor(error, this.server, hadSession);
    }
  }
}
