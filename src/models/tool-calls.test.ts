import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { sign } from '../../e2e/stand-in/loop-rules';
import { startStandIn } from '../../e2e/stand-in/server';
import { estimateInput, worstBill } from './bill';
import { callModel, requestBody } from './client';
import { makeConnection } from './connection';
import { planRetry } from './retry';

const KEY = 'sk-secret-0123456789';
const tools = [
  {
    name: 'price',
    description: 'A quote.',
    parameters: { type: 'object', properties: { symbol: { type: 'string' }, error: { type: 'string' } } },
  },
  { name: 'news.search/v2', description: 'Headlines.', parameters: {} },
];
const opening = [
  { role: 'system', content: 'Rules.' },
  { role: 'user', content: 'Decide.' },
];
const PRICE = { name: 'price', input: { symbol: 'AAPL' } };

let standIn;
beforeEach(async () => {
  standIn = await startStandIn();
});
afterEach(() => standIn.close());

/** Plays the agent: each turn's reply goes into the history, and each call gets a result. */
function loopWith(provider, model = 'any') {
  const request = {
    connection: makeConnection({ id: 'c', provider, baseUrl: standIn.url, apiKey: KEY }),
    settings: { model, temperature: null, reasoningEffort: 'default', maxOutputTokens: 4096 },
    messages: [...opening],
    tools,
  };
  async function turn(answer, more = {}) {
    standIn.answer = () => answer;
    const { reply } = await callModel({ ...request, ...more });
    const { text, toolCalls, native } = reply;
    request.messages.push(
      { role: 'assistant', content: text, toolCalls, native },
      ...(toolCalls?.map(({ id, name }) => ({
        role: 'tool',
        content: `Done: ${name}`,
        answers: { id, name },
      })) ?? [{ role: 'user', content: 'Go on.' }]),
    );
    return reply;
  }
  return { request, turn };
}

const lastCall = () => standIn.calls.at(-1);
const withoutIds = ({ toolCalls }) => toolCalls.map(({ name, input }) => [name, input]);

describe.each([
  ['openai', 'gpt-5'],
  ['anthropic', 'claude-sonnet-5-5'],
  ['gemini', 'gemini-3-pro-preview'],
  ['openai-compatible', 'any'],
])('%s', (provider, model) => {
  it('carries a loop of calls and results, and previews it', async () => {
    const { request, turn } = loopWith(provider, model);
    const toolCalls = [PRICE, { name: 'price', input: { error: 'none' } }];
    const first = await turn({ text: 'Looking.', reasoning: 'I need prices.', toolCalls });
    expect(first).toMatchObject({ text: 'Looking.', reasoning: 'I need prices.', finish: 'stop', notes: [] });
    expect(withoutIds(first)).toEqual([
      ['price', '{"symbol":"AAPL"}'],
      ['price', '{"error":"none"}'],
    ]);
    const second = await turn({ toolCalls: [{ name: lastCall().tools[1], input: '' }] });
    expect(withoutIds(second)).toEqual([['news.search/v2', '{}']]);

    const preview = await requestBody(request);
    expect((await turn('I hold.')).toolCalls).toBeUndefined();
    expect(preview).toEqual(lastCall().body);
    expect(lastCall().messages).toMatchObject([
      ...opening,
      { role: 'assistant', content: 'Looking.', toolCalls },
      ...first.toolCalls.map(({ id }) => ({ role: 'tool', id, content: 'Done: price' })),
      { role: 'assistant', content: '' },
      { role: 'tool', content: 'Done: news.search/v2' },
    ]);
  });

  it('hands over calls that are wrong, and can send them back', async () => {
    const { turn } = loopWith(provider, model);
    const toolCalls = [
      { name: 'no such tool', input: '{"a": 1}' },
      { name: 'constructor', input: '{"__proto__": {}}' },
      { name: 'price', input: '{"symbol": AAPL' },
      { name: 'price', input: '[1]' },
    ];
    expect(withoutIds(await turn({ toolCalls }))).toEqual(withoutIds({ toolCalls }));
    await turn({ reasoning: 'Nothing to say.' });
    expect((await turn('Sorry.')).text).toBe('Sorry.');
  });

  it('gives missing and repeated ids fresh ones, the same each time', async () => {
    const play = async () => {
      const { turn } = loopWith(provider, model);
      const toolCalls = ['a', 'a', ''].map((id, at) => ({ id, name: 'price', input: { at } }));
      const calls = [...(await turn({ toolCalls })).toolCalls, ...(await turn({ toolCalls })).toolCalls];
      await turn('Done.');
      return calls;
    };
    const calls = await play();
    expect(new Set(calls.map(({ id }) => id)).size).toBe(6);
    expect(calls.map(({ input }) => JSON.parse(input).at)).toEqual([0, 1, 2, 0, 1, 2]);
    expect(await play()).toEqual(calls);
  });

  it('shows a call as it is written, without the key', async () => {
    const shown = [];
    const reply = await loopWith(provider, model).turn(
      { reasoning: `I see ${KEY}`, toolCalls: [{ name: 'price', input: { symbol: KEY } }] },
      { onText: ({ toolCalls }) => shown.push(toolCalls?.[0].input) },
    );
    expect(shown).toEqual(expect.arrayContaining(['', '{"symbol":"[key]"}']));
    expect(JSON.stringify(reply)).not.toContain(KEY);
  });

  it('drops runaway arguments, and half a turn', async () => {
    const { request, turn } = loopWith(provider, model);
    request.settings.maxOutputTokens = 16;
    const endless = { name: 'price', input: { symbol: 'A'.repeat(102_000) } };
    await expect(turn({ toolCalls: [endless] })).rejects.toMatchObject({
      kind: 'runaway',
      mayBeBilled: true,
    });
    await expect(turn({ toolCalls: [PRICE], cut: true })).rejects.toMatchObject({ kind: 'cut' });
  });
});

describe('reasoning that a provider wants back (known fault 6)', () => {
  it.each([
    ['openai', 'gpt-5', /reasoning item/],
    ['anthropic', 'claude-sonnet-5-5', /signed thinking/],
    ['openrouter', 'vendor/model', /reasoning_details/],
    ['openai-compatible', 'gemini-3-flash', /thought_signature/],
  ])('is sent to %s %s, which refuses a turn without it', async (provider, model, refusal) => {
    const { request, turn } = loopWith(provider, model);
    await turn({ reasoning: 'First this, then that.', toolCalls: [PRICE, PRICE] });
    await turn({ toolCalls: [PRICE] });
    expect((await turn('Done.')).text).toBe('Done.');
    const messages = request.messages.map((message) => ({ ...message, native: undefined }));
    await expect(turn('Done.', { messages })).rejects.toThrow(refusal);
  });

  it("is Gemini's own signature, and not the value that skips its check", async () => {
    const { turn } = loopWith('gemini', 'gemini-3-pro-preview');
    await turn({ reasoning: 'Hm.', toolCalls: [PRICE, PRICE] });
    await turn('Done.');
    expect(lastCall().body.contents[1].parts.map((part) => part.thoughtSignature)).toEqual([
      sign('call'),
      undefined,
    ]);
  });

  it.each(['deepseek', 'kimi'])('is on every turn for %s, even one that had none', async (provider) => {
    const { request, turn } = loopWith(provider, `${provider}-thinker`);
    await turn({ reasoning: 'One.', toolCalls: [PRICE] });
    await turn({ toolCalls: [PRICE] });
    await turn({ reasoning: 'Three.', text: 'Wait.' });
    await turn('Done.');
    expect(lastCall().body.messages.flatMap((sent) => sent.reasoning_content ?? [])).toEqual([
      'One.',
      ' ',
      'Three.',
    ]);
    const connection = { ...request.connection, provider: 'openai-compatible' };
    await expect(turn('Done.', { connection })).rejects.toThrow(/reasoning_content must/);
  });

  it('keeps the name that the server gave it', async () => {
    const { turn } = loopWith('openai-compatible', 'groq-model');
    await turn({ reasoning: 'One.', reasoningField: 'reasoning', toolCalls: [PRICE] });
    await turn('Done.');
    expect(lastCall().body.messages[2].reasoning).toBe('One.');
  });

  it('is not kept outside a loop', async () => {
    const { turn } = loopWith('anthropic', 'claude-sonnet-5-5');
    expect(await turn({ reasoning: 'Hm.', text: 'ok' }, { tools: undefined })).not.toHaveProperty('native');
  });
});

describe("a server's habits", () => {
  const tool_calls = [
    { id: '', function: { name: 'price', arguments: { symbol: 'AAPL' } } },
    { id: 7, function: { name: 'price', arguments: { symbol: 'MSFT' } } },
  ];
  const streamed = `data: ${JSON.stringify({ choices: [{ delta: { tool_calls }, finish_reason: 'stop' }] })}\r\n\r\n`;

  it.each([
    { body: { choices: [{ message: { content: null, tool_calls }, finish_reason: 'tool_calls' }] } },
    { body: streamed, headers: { 'content-type': 'text/event-stream' } },
  ])('include object arguments and no ids: %#', async (response) => {
    const reply = await loopWith('llama.cpp').turn({ status: 200, ...response });
    expect(reply.toolCalls).toEqual([
      { id: 'call00001', name: 'price', input: '{"symbol":"AAPL"}' },
      { id: 'call00002', name: 'price', input: '{"symbol":"MSFT"}' },
    ]);
    expect(reply.usage).toMatchObject({ estimated: true, input: estimateInput(opening, tools), output: 20 });
  });

  const groq = (failed_generation) => ({
    error: { message: 'Failed to call a function.', code: 'tool_use_failed', failed_generation },
  });
  const malformed = { finishReason: 'MALFORMED_FUNCTION_CALL', finishMessage: 'price(' };

  it.each([
    [
      'openai-compatible',
      { status: 400, body: groq('{"name": "buy", "arguments": {"n": 1}}') },
      'buy',
      '{"n":1}',
    ],
    ['openai-compatible', { event: groq('<function=price{"a": }</function>') }, 'price', '{"a": }'],
    ['openai-compatible', { status: 400, body: groq('a rate limit') }, 'unreadable_call', 'a rate limit'],
    ['openai-compatible', { toolCalls: [{ name: '' }] }, 'unreadable_call', '{}'],
    ['gemini', { event: { candidates: [malformed] } }, 'unreadable_call', 'price('],
  ])(
    'include refusing a call, which still reaches the agent: %s %j',
    async (provider, answer, name, input) => {
      const { turn } = loopWith(provider, provider === 'gemini' ? 'gemini-3-pro-preview' : 'any');
      const reply = await turn(answer);
      expect(withoutIds(reply)).toEqual([[name, input]]);
      expect(reply.notes.join()).toContain('a tool call that the model wrote');
      expect((await turn('Sorry.')).text).toBe('Sorry.');
    },
  );

  it('never make a call that was cut off look whole', async () => {
    const reply = await loopWith('llama.cpp').turn({
      toolCalls: [{ name: 'price', input: '' }],
      finish: 'length',
    });
    expect(reply).toMatchObject({ finish: 'length', toolCalls: [{ input: '' }] });
  });

  it.each([
    ['ollama', 400, 'stablelm2:latest does not support tools'],
    ['openrouter', 404, 'No endpoints found that support tool use.'],
    ['llama.cpp', 500, 'tools param requires --jinja flag'],
    ['llama.cpp', 500, 'Unsupported param: tools'],
    ['gemini', 400, 'Function calling is not enabled for models/gemma-3-27b-it'],
    ['openai-compatible', 400, '`tool calling` is not supported with this model'],
    ['openai-compatible', 400, '"auto" tool choice requires --enable-auto-tool-choice'],
  ])('include having no tools: %s %d %s', async (provider, status, message) => {
    const failure = await loopWith(provider)
      .turn({ status, body: { error: { message } } })
      .catch((thrown) => thrown);
    expect(failure.message).toContain('this model cannot call tools');
    expect(planRetry(failure, 0)).toBeUndefined();
  });
});

it.each([
  [{ tools: [tools[0], tools[0]] }, /not sent. Two tools are named "price"/],
  [{ messages: [...opening, { role: 'tool', content: '1' }] }, /does not name the call/],
  [{ messages: [...opening, { role: 'assistant', content: '', native: '{' }] }, /reasoning .* is unreadable/],
  [
    {
      messages: [
        ...opening,
        { role: 'assistant', content: '', toolCalls: [{ id: 'x', name: 'a', input: '{}' }] },
      ],
    },
    /result is missing/,
  ],
])('names what is wrong with a request, and does not send it: %#', async (change, message) => {
  await expect(loopWith('openai').turn('ok', change)).rejects.toThrow(message);
  expect(standIn.calls).toEqual([]);
});

it('counts tools, calls and replayed reasoning in the worst case', () => {
  const long = 'x'.repeat(5000);
  const bytes = (message, offered?) =>
    worstBill([{ role: 'assistant', content: '', ...message }], 0, { input: 1e6, output: 0 }, offered);
  expect(bytes({})).toBe(8);
  expect(bytes({ native: long })).toBeGreaterThan(5000);
  expect(bytes({ toolCalls: [{ id: 'a', name: 'b', input: long }] })).toBeGreaterThan(5000);
  expect(bytes({}, [{ name: 'a', description: long, parameters: {} }])).toBeGreaterThan(6000);
});
