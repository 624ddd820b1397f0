import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { isJSONRPCResultResponse } from '@modelcontextprotocol/sdk/types.js';
import { z } from 'zod';

const PAGE = 2;
const said = (text) => ({ content: [{ type: 'text', text }] });

function toolsFor(calls) {
  const server = new McpServer({ name: 'stand-in', version: '1' });
  const add = (name, description, inputSchema, answer, outputSchema?) =>
    server.registerTool(name, { description, inputSchema, outputSchema }, (input) => {
      calls.push({ name, input });
      return answer(input);
    });
  add('weather', 'The weather in a city.', { city: z.string() }, ({ city }) => said(`Sunny in ${city}.`));
  add('echo', 'Repeats a text.', { text: z.string(), times: z.number().optional() }, ({ text, times = 1 }) =>
    said(text.repeat(times)),
  );
  add('chart', 'A picture with a caption.', {}, () => ({
    content: [
      { type: 'text', text: 'Up.' },
      { type: 'image', data: 'AAAA', mimeType: 'image/png' },
      { type: 'resource', resource: { uri: 'note://1', text: 'Then down.' } },
    ],
  }));
  add('rate', 'The policy rate.', {}, () => ({ content: [], structuredContent: { rate: 2 } }), {
    rate: z.number(),
  });
  add('broken', 'Always fails.', {}, () => Promise.reject(new Error('The feed is down.')));
  add('silent', 'Never answers.', {}, () => new Promise(() => {}));
  return server;
}

/** The SDK lists every tool at once, so its answers are cut into pages on their way out. */
function pageLists(transport) {
  const starts = new Map();
  const { onmessage } = transport;
  const send = transport.send.bind(transport);
  transport.onmessage = (message, extra) => {
    if (message.method === 'tools/list') starts.set(message.id, Number(message.params?.cursor ?? 0));
    onmessage(message, extra);
  };
  transport.send = (message, options) => {
    if (!isJSONRPCResultResponse(message) || !starts.has(message.id)) return send(message, options);
    const { tools } = message.result;
    const end = starts.get(message.id) + PAGE;
    const result = {
      tools: tools.slice(end - PAGE, end),
      nextCursor: end < tools.length ? `${end}` : undefined,
    };
    return send({ ...message, result }, options);
  };
}

/**
 * A real MCP server on loopback, on the official SDK. `calls` holds each `{ name, input }` that a tool ran with.
 * `intercept` gets each JSON-RPC message, and may return `{ status, body, headers }` to answer in the SDK's place.
 */
export async function startMcpServer() {
  const mcp = {
    url: '',
    calls: [],
    /** When set, any other token is refused. */
    token: undefined,
    cors: true,
    exposesSession: true,
    /** Clear it to make them expire. */
    sessions: new Map(),
    intercept: (_message) => undefined,
    dropConnections: () => http.closeAllConnections(),
    close() {
      http.closeAllConnections();
      return new Promise((resolve) => http.close(resolve));
    },
  };

  async function newSession() {
    const transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void mcp.sessions.set(id, transport),
      onsessionclosed: (id) => void mcp.sessions.delete(id),
    });
    await toolsFor(mcp.calls).connect(transport);
    pageLists(transport);
    return transport;
  }

  const http = createServer(async (request, response) => {
    const send = ({ status, body = '', headers = {} }) =>
      response
        .writeHead(status, { 'content-type': 'application/json', ...headers })
        .end(typeof body === 'string' ? body : JSON.stringify(body));
    if (mcp.cors) {
      response.setHeader('access-control-allow-origin', '*');
      response.setHeader('access-control-allow-methods', 'POST, GET, DELETE');
      response.setHeader(
        'access-control-allow-headers',
        'authorization, content-type, mcp-session-id, mcp-protocol-version',
      );
      if (mcp.exposesSession) response.setHeader('access-control-expose-headers', 'mcp-session-id');
    }
    const { method, headers, url } = request;
    if (method === 'OPTIONS') return send({ status: 204 });
    if (url !== '/mcp') return send({ status: 404 });
    if (mcp.token && headers.authorization !== `Bearer ${mcp.token}`)
      return send({ status: 401, body: { error: `Not ${headers.authorization}` } });
    const message =
      method === 'POST' ? JSON.parse(Buffer.concat(await request.toArray()).toString()) : undefined;
    const answer = message && mcp.intercept(message);
    if (answer) return send(answer);
    const id = headers['mcp-session-id'];
    const transport = id ? mcp.sessions.get(id) : await newSession();
    if (!transport) return send({ status: 404, body: { error: 'Session not found' } });
    await transport.handleRequest(request, response, message);
  });

  await once(http.listen(0, '127.0.0.1'), 'listening');
  mcp.url = `http://127.0.0.1:${http.address().port}/mcp`;
  return mcp;
}
