import 'fake-indexeddb/auto';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { startMcpServer } from '../../e2e/stand-in/mcp-server';
import { engine } from '../service/engine';
import { toolsOf } from '../service/tool-servers';
import { tapedRun } from '../testing/taped-runs';
import { makeConnection } from './connection';
import { NO_USAGE, Pause } from './reply';
import { makeToolServer } from './tool-server';

const TOKEN = 'tok-secret-0123456789';
const connection = makeConnection({ id: 'c', provider: 'llama.cpp' });

let mcp;
let server;
beforeEach(async () => {
  mcp = await startMcpServer();
  mcp.token = TOKEN;
  server = makeToolServer({ id: 'desk', url: mcp.url, token: TOKEN });
});
afterEach(() => {
  vi.useRealTimers();
  return mcp.close();
});

async function runWith(options = {}) {
  const run = await tapedRun(connection, { toolServers: [server], ...options });
  const call = (tool, input: unknown = {}, more = {}) =>
    run.ask({
      messages: [{ role: 'user', content: typeof input === 'string' ? input : JSON.stringify(input) }],
      remote: { server: 'desk', tool },
      ...more,
    });
  return { ...run, call };
}

async function causeOf(asked) {
  const thrown = await asked.catch((error) => error);
  expect(thrown).toBeInstanceOf(Pause);
  expect(thrown.message).not.toContain(TOKEN);
  return thrown.message;
}

const onCall = (answer) => (message) => message.method === 'tools/call' && answer(message);
const rpcError = (code) =>
  onCall(({ id }) => ({ status: 200, body: { jsonrpc: '2.0', id, error: { code, message: 'No.' } } }));
const untilCalled = () => vi.waitUntil(() => mcp.calls.length > 0, 30_000);

it('lists the tools of every page, and ends its session', async () => {
  const tools = await toolsOf(server);
  expect(tools.map(({ name }) => name)).toEqual(['weather', 'echo', 'chart', 'rate', 'broken', 'silent']);
  expect(tools[0]).toMatchObject({
    description: 'The weather in a city.',
    parameters: { type: 'object', properties: { city: { type: 'string' } }, required: ['city'] },
  });
  await vi.waitUntil(() => mcp.sessions.size === 0, 30_000);
});

describe('an answer', () => {
  it.each([
    ['weather', { city: 'Oslo' }, /^Sunny in Oslo\.$/],
    ['chart', '', /^Up\.\n\[image: image\/png\]\nThen down\.$/],
    ['rate', {}, /^\{"rate":2\}$/],
    ['echo', { text: '' }, /^\[no content\]$/],
    ['broken', {}, /^Error: The feed is down\.$/],
    ['weather', { city: 1 }, /^Error: .*city/s],
    ['weather', '{"city": Oslo', /^Error: the arguments must be a JSON object/],
    ['made-up', {}, /^Error: .*not found/],
  ])('of %s to %j is text, and free', async (tool, input, text) => {
    const reply = await (await runWith()).call(tool, input);
    expect(reply).toMatchObject({ text: expect.stringMatching(text), usage: NO_USAGE, dollars: 0 });
  });

  it('can be a refusal of the arguments in the protocol itself', async () => {
    mcp.intercept = rpcError(-32602);
    expect((await (await runWith()).call('weather')).text).toMatch(/^Error: .*No\./);
  });

  it('is bounded, between characters', async () => {
    const { text } = await (await runWith()).call('echo', { text: 'a📈', times: 20_000 });
    expect(text.length).toBeOneOf([19_999, 20_000]);
    expect(text).toMatch(/(a|📈)\n\[The rest is left out\.\]$/u);
  });

  it('goes on the tape without the token or the address', async () => {
    const text = `You sent ${TOKEN}`;
    mcp.intercept = onCall(({ id }) => ({
      status: 200,
      body: { jsonrpc: '2.0', id, result: { content: [{ type: 'text', text }] } },
    }));
    const { id, call } = await runWith();
    await call('weather', { city: 'Oslo' });
    const file = await engine.exportRun(id);
    expect(await file.text()).toContain('You sent [key]');
    expect(await file.text()).not.toMatch(/tok-secret|127\.0\.0\.1/);
    const { wire } = await engine.readCall((await engine.importRun(file)).id, 0, 0);
    expect(wire.request).toEqual({ name: 'weather', arguments: { city: 'Oslo' } });
  });

  it('is played from the tape with no server, and reused only for an equal call to its address', async () => {
    const oslo = { city: 'Oslo' };
    const first = await runWith({ scope: 'reuse' });
    const reply = await first.call('weather', oslo);
    const other = await startMcpServer();
    const elsewhere = await runWith({ scope: 'reuse', toolServers: [{ id: 'desk', url: other.url }] });
    expect((await elsewhere.call('weather', oslo)).reused).toBe(false);
    await other.close();

    const { call } = await runWith({ scope: 'reuse' });
    expect((await call('weather', oslo)).reused).toBe(true);
    expect((await call('weather', oslo, { time: 1 })).reused).toBe(false);
    expect((await call('weather', { city: 'Rome' })).reused).toBe(false);
    expect(mcp.calls).toHaveLength(3);
    await mcp.close();
    expect(await first.call('weather', oslo, { index: 0 })).toEqual(reply);
  });
});

describe('a session', () => {
  it('serves many calls, and is opened again when it has expired', async () => {
    const { call } = await runWith();
    await call('weather', { city: 'Oslo' });
    await call('weather', { city: 'Rome' });
    expect(mcp.sessions.size).toBe(1);
    mcp.sessions.clear();
    expect((await call('weather', { city: 'Bern' })).text).toBe('Sunny in Bern.');
    expect(mcp.calls).toHaveLength(3);
  });

  it('is opened again only once', async () => {
    mcp.intercept = onCall(() => ({ status: 404 }));
    expect(await causeOf((await runWith()).call('chart'))).toContain('keeps ending its session');
    expect(mcp.sessions.size).toBe(2);
  });
});

describe('a run pauses with the cause', () => {
  it.each([
    [{ id: 'another' }, /no tool server named "desk"/],
    [{ token: 'tok-wrong-0123456789' }, /^The tool server "desk" refused the token \(401\)/],
    [{ token: '' }, /without a token.*forgotten on reload/],
  ])('for the server %j', async (change, cause) => {
    const { call } = await runWith({ toolServers: [{ ...server, ...change }] });
    expect(await causeOf(call('chart'))).toMatch(cause);
  });

  it.each([
    [() => ({ status: 404 }), /no Streamable HTTP endpoint/],
    [() => ({ status: 307, headers: { location: '/mcp/' } }), /redirect/],
    [() => ({ status: 200, body: '<p>', headers: { 'content-type': 'text/html' } }), /not answer as an MCP/],
    [onCall(() => ({ status: 500, body: `Lost ${TOKEN}` })), /failed \(500\).*Lost \[key\]/],
    [rpcError(-32601), /not answer as an MCP server with tools/],
  ])('for a wrong answer: %#', async (intercept, cause) => {
    mcp.intercept = intercept;
    expect(await causeOf((await runWith()).call('chart'))).toMatch(cause);
  });

  it('for a server that is not there', async () => {
    await mcp.close();
    expect(await causeOf(toolsOf(server))).toContain('could not be reached');
  });

  it('for an answer that breaks off', async () => {
    const asked = (await runWith()).call('silent');
    await untilCalled();
    mcp.dropConnections();
    expect(await causeOf(asked)).toMatch(/broke off|dropped the connection/);
  });

  it('for silence', async () => {
    const { call } = await runWith();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    const cause = causeOf(call('silent'));
    await untilCalled();
    vi.advanceTimersByTime(120_000);
    expect(await cause).toContain('stayed silent');
  });
});

it('drops the call in flight on Stop, and saves nothing', async () => {
  const { id, call, stop } = await runWith();
  const asked = call('silent');
  await untilCalled();
  stop();
  expect(await causeOf(asked)).toBe('');
  await expect(engine.readCall(id, 0, 0)).rejects.toThrow('not on the run');
});

describe('a tool server', () => {
  it('keeps its token for the same address only', () => {
    const again = (url) => makeToolServer({ id: 'desk', url }, server).token;
    expect([again(mcp.url), again(`${mcp.url}2`)]).toEqual([TOKEN, '']);
  });

  it.each([
    [{ id: ' ' }, /give it a name/],
    [{ url: 'localhost:8000' }, /must start with http/],
    [{ url: 'http://127.0.0.1/mcp?key=abc' }, /Put the token in its own field/],
    [{ token: 'Bearer abc' }, /token: it holds a space/],
  ])('refuses %j', (change, message) => {
    expect(() => makeToolServer({ ...server, ...change })).toThrow(message);
  });
});
