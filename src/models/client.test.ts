import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { gate, startStandIn } from '../../e2e/stand-in/server';
import { billOf } from './bill';
import { callModel, requestBody } from './client';
import { makeConnection } from './connection';
import { listModels } from './list-models';
import { lookUpPrice } from './price-list';
import { PROVIDER_IDS } from './providers';
import { planRetry } from './retry';

const KEY = 'sk-secret-0123456789';
const messages = [
  { role: 'system', content: 'Rules.' },
  { role: 'user', content: 'Decide.' },
];
const PROTOCOLS = [
  ['openai', 'gpt-5'],
  ['anthropic', 'claude-sonnet-5-5'],
  ['gemini', 'gemini-3-pro-preview'],
  ['openai-compatible', 'any'],
];

let standIn;
beforeEach(async () => {
  standIn = await startStandIn();
});
afterEach(() => standIn.close());

const connectionTo = (provider) => makeConnection({ id: 'c', provider, baseUrl: standIn.url, apiKey: KEY });
const requestFor = (provider, model = 'any', settings = {}) => ({
  connection: connectionTo(provider),
  settings: { model, temperature: null, reasoningEffort: 'default', maxOutputTokens: 4096, ...settings },
  messages,
});
const call = (provider, answer, model, settings) => {
  standIn.answer = () => answer;
  return callModel(requestFor(provider, model, settings));
};

it("keeps each of one run's calls on its own wire, whether they follow one another or overlap", async () => {
  standIn.answer = ({ messages }) => `Heard ${messages.at(-1).content}`;
  const request = requestFor('openai-compatible');
  const ask = (content) => callModel({ ...request, messages: [{ role: 'user', content }] });
  const answers = [await ask('A'), ...(await Promise.all([ask('B'), ask('C')])), await ask('D')];
  expect(answers.map(({ reply, wire }) => [wire.request.messages[0].content, reply.text])).toEqual(
    ['A', 'B', 'C', 'D'].map((asked) => [asked, `Heard ${asked}`]),
  );
});

describe('a reply that has no end', () => {
  const ALIVE = ': keep-alive\n\n';
  const MEGABYTE = 'x'.repeat(1e6);
  afterEach(() => vi.useRealTimers());

  /** Moves the clock on once the first words are in. */
  function callAndWait(ms, answer, replySeconds) {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    standIn.answer = () => ({ text: 'I hold.', reasoning: 'Hm.', ...answer });
    const request = requestFor('openai-compatible');
    request.connection.replySeconds = replySeconds;
    return callModel({ ...request, onText: () => void vi.advanceTimersByTime(ms) });
  }

  it('is given up after ten minutes of silence, and tried again', async () => {
    const failure = await callAndWait(600_000, { hold: gate().hold }).catch((error) => error);
    expect(failure).toMatchObject({ kind: 'silent', mayBeBilled: true });
    expect(planRetry(failure, 2)).toBeDefined();
  });

  it("is given up at the connection's limit despite keep-alives, and not paid for again unasked", async () => {
    const failure = await callAndWait(90_000, { cut: true, dribble: ALIVE }, 90).catch((error) => error);
    expect(failure).toMatchObject({ kind: 'endless', mayBeBilled: true });
    expect(failure.message).toContain('after 90 seconds');
    expect(planRetry(failure, 0)).toBeUndefined();
  });

  it('is kept if it is whole and only the stream stays open', async () => {
    standIn.answer = () => ({ text: 'I hold.', dribble: ALIVE });
    const answers = ['openai', 'anthropic', 'openai-compatible'].map((provider) =>
      callModel(requestFor(provider)),
    );
    for (const { reply } of await Promise.all(answers))
      expect(reply).toMatchObject({ text: 'I hold.', usage: { output: 50, estimated: false } });
  });

  it.each([
    ['one endless line', { text: '', cut: true, dribble: MEGABYTE }, 'runaway'],
    ['endless comments', { text: '', cut: true, dribble: `: ${MEGABYTE}\n\n` }, 'runaway'],
    ['endless JSON', { status: 200, body: '{"id": "', dribble: MEGABYTE }, 'runaway'],
    ['an endless error page', { status: 503, body: '<p>', dribble: MEGABYTE }, 'overload'],
  ])('is read only so far: %s', async (_, answer, kind) => {
    await expect(call('openai-compatible', answer)).rejects.toMatchObject({
      kind,
      mayBeBilled: kind === 'runaway',
    });
  });
});

describe.each(PROTOCOLS)('%s', (provider, model) => {
  it('streams reasoning and text, and counts cached and reasoning tokens once', async () => {
    const { reply, wire } = await call(
      provider,
      { text: 'I hold.', reasoning: 'Let me see.', usage: { input: 900, cached: 600, output: 80 } },
      model,
    );
    expect(reply).toMatchObject({
      text: 'I hold.',
      reasoning: 'Let me see.',
      finish: 'stop',
      usage: { input: 900, cached: 600, output: 80, estimated: false },
    });
    expect(standIn.calls[0].messages).toEqual(messages);
    expect(wire.request).toEqual(standIn.calls[0].body);
    expect(standIn.calls[0].headers['user-agent']).not.toContain('ai');
  });

  it('previews the very body that it sends', async () => {
    await call(provider, 'ok', model);
    expect(await requestBody(requestFor(provider, model))).toEqual(standIn.calls[0].body);
    expect(standIn.calls).toHaveLength(1);
  });

  it('tells the output limit from a broken stream', async () => {
    expect((await call(provider, { text: '{"act', finish: 'length' }, model)).reply.finish).toBe('length');
    await expect(call(provider, { text: '{"action": "hold"}', cut: true }, model)).rejects.toMatchObject({
      kind: 'cut',
      mayBeBilled: true,
    });
  });

  it('lists models, and knows a wrong key', async () => {
    standIn.key = KEY;
    expect((await listModels(connectionTo(provider))).map(({ id }) => id)).toEqual([
      'stand-in-large',
      'stand-in-small',
    ]);
    standIn.key = 'another';
    await expect(call(provider, 'ok', model)).rejects.toMatchObject({ kind: 'key', mayBeBilled: false });
  });
});

describe('settings', () => {
  it.each([
    [
      'openai',
      'gpt-5',
      'high',
      {
        reasoning: { effort: 'high', summary: 'auto' },
        store: false,
        include: ['reasoning.encrypted_content'],
      },
      false,
    ],
    ['openai', 'gpt-5.1', 'none', { reasoning: { effort: 'none' } }, true],
    ['openai', 'gpt-4.1', 'default', { max_output_tokens: 4096 }, true],
    [
      'anthropic',
      'claude-opus-5-5',
      'low',
      { thinking: { type: 'adaptive' }, output_config: { effort: 'low' } },
      false,
    ],
    ['anthropic', 'claude-opus-5-5', 'none', { max_tokens: 4096 }, false],
    [
      'anthropic',
      'claude-haiku-4-5',
      'medium',
      { thinking: { type: 'enabled', budget_tokens: 2048 }, max_tokens: 4096 },
      false,
    ],
    [
      'gemini',
      'gemini-3-flash-preview',
      'low',
      { generationConfig: { thinkingConfig: { thinkingLevel: 'low' } } },
      true,
    ],
    [
      'gemini',
      'gemini-2.5-flash',
      'none',
      { generationConfig: { thinkingConfig: { thinkingBudget: 0 } } },
      true,
    ],
    ['openrouter', 'openai/gpt-5', 'low', { reasoning: { effort: 'low' } }, true],
    ['deepseek', 'deepseek-v4-pro', 'none', { thinking: { type: 'disabled' } }, true],
    ['kimi', 'kimi-k3', 'default', { max_tokens: 4096 }, false],
    ['qwen', 'qwen3-max', 'high', { enable_thinking: true }, true],
    ['ollama', 'qwen3', 'low', { reasoning_effort: 'low' }, true],
    ['openai-compatible', 'gpt-5', 'low', { max_completion_tokens: 4096 }, false],
  ])(
    'reach %s %s at effort %s in its own terms',
    async (provider, model, reasoningEffort, expected, takesTemperature) => {
      const { reply } = await call(provider, 'ok', model, { temperature: 0.3, reasoningEffort });
      const [{ body }] = standIn.calls;
      expect(body).toMatchObject(expected);
      expect((body.generationConfig ?? body).temperature).toBe(takesTemperature ? 0.3 : undefined);
      expect(/temperature/.test(reply.notes.join())).toBe(!takesTemperature);
    },
  );

  it.each(PROVIDER_IDS)('give %s a call that the stand-in accepts', async (provider) => {
    standIn.key = KEY;
    expect((await call(provider, 'ok')).reply.text).toBe('ok');
  });
});

describe('usage', () => {
  it.each([
    [
      'deepseek',
      {
        prompt_tokens: 100,
        completion_tokens: 10,
        prompt_cache_hit_tokens: 64,
        prompt_cache_miss_tokens: 36,
      },
      { input: 100, cached: 64, output: 10 },
    ],
    [
      'xai',
      {
        prompt_tokens: 100,
        completion_tokens: 10,
        total_tokens: 410,
        completion_tokens_details: { reasoning_tokens: 300 },
      },
      { output: 310, reasoning: 300 },
    ],
    [
      'openrouter',
      { prompt_tokens: 100, completion_tokens: 10, prompt_tokens_details: { cache_write_tokens: 70 } },
      { cacheWrite: 70 },
    ],
    ['llama.cpp', false, { estimated: true, output: 1 }],
  ])("is read in %s's form", async (provider, rawUsage, usage) => {
    expect((await call(provider, { text: 'ok', rawUsage })).reply.usage).toMatchObject(usage);
  });

  it("takes OpenRouter's own bill, and its listed prices", async () => {
    expect(
      (
        await call('openrouter', {
          text: 'ok',
          rawUsage: { prompt_tokens: 1, completion_tokens: 1, cost: 0.0123 },
        })
      ).reportedDollars,
    ).toBe(0.0123);
    standIn.models = [
      { id: 'a', pricing: { prompt: '0.0000003', completion: '0.0000012' } },
      { id: 'router', pricing: { prompt: '-1', completion: '-1' } },
    ];
    expect((await listModels(connectionTo('openrouter'))).map(({ price }) => price)).toEqual([
      { input: 0.3, output: 1.2 },
      undefined,
    ]);
  });

  it("adds the upstream bill when OpenRouter uses the user's own provider key", async () => {
    const rawUsage = {
      prompt_tokens: 1,
      completion_tokens: 1,
      cost: 0,
      is_byok: true,
      cost_details: { upstream_inference_cost: 0.04 },
    };
    expect((await call('openrouter', { text: 'ok', rawUsage })).reportedDollars).toBe(0.04);
  });

  it('is billed at each rate', () => {
    // 200 × 3 + 700 × 0.3 + 100 × 3.75 + 50 × 15, in millionths.
    const bill = billOf(
      { input: 1000, cached: 700, cacheWrite: 100, output: 50 },
      { input: 3, cached: 0.3, cacheWrite: 3.75, output: 15 },
    );
    expect(bill).toBeCloseTo(0.001935, 12);
  });

  it('has a listed price, none for a local model, and an unknown one otherwise', async () => {
    expect(await lookUpPrice(connectionTo('anthropic'), 'claude-sonnet-4-5')).toMatchObject({
      input: 3,
      output: 15,
    });
    expect(await lookUpPrice(connectionTo('ollama'), 'qwen3')).toEqual({ input: 0, output: 0 });
    expect(await lookUpPrice(connectionTo('openai'), 'made-up')).toBeNull();
    expect(await lookUpPrice(connectionTo('openai-compatible'), 'gpt-5')).toBeNull();
  });
});

describe('failures', () => {
  const error = (fields) => ({ error: { message: 'No.', ...fields } });

  it.each([
    ['openai', 429, error({ code: 'insufficient_quota' }), 'credit'],
    ['openai', 429, error({ code: 'project_spend_limit_exceeded' }), 'credit'],
    ['openai', 429, error({ code: 'rate_limit_exceeded' }), 'rate-limit'],
    ['openai', 400, error({ code: 'context_length_exceeded' }), 'context'],
    ['openai', 404, error({ code: 'model_not_found' }), 'not-found'],
    ['anthropic', 400, error({ message: 'Your credit balance is too low' }), 'credit'],
    ['anthropic', 429, error({ details: { error_code: 'enforced_spend_limit_reached' } }), 'credit'],
    [
      'anthropic',
      401,
      error({ message: 'CORS requests are not allowed for this Organization' }),
      'organisation',
    ],
    ['anthropic', 400, error({ message: 'prompt is too long: 210000 tokens > 200000 maximum' }), 'context'],
    ['anthropic', 529, error({ type: 'overloaded_error' }), 'overload'],
    [
      'gemini',
      429,
      error({ details: [{ violations: [{ quotaId: 'GenerateRequestsPerDayPerProjectPerModel' }] }] }),
      'daily-quota',
    ],
    [
      'gemini',
      429,
      error({ message: 'You exceeded your current quota, please check your plan and billing details.' }),
      'rate-limit',
    ],
    ['openrouter', 402, error({ code: 402 }), 'credit'],
    ['openrouter', 402, error({ metadata: { limit_source: 'openrouter_in_flight_budget' } }), 'rate-limit'],
    ['deepseek', 402, error({}), 'credit'],
    ['xai', 429, { error: 'Your team has used all available credits' }, 'credit'],
    ['qwen', 400, error({ code: 'Arrearage' }), 'credit'],
    ['kimi', 429, error({ type: 'exceeded_current_quota_error' }), 'credit'],
    [
      'llama.cpp',
      400,
      error({ type: 'exceed_context_size_error', message: 'request exceeds the available context size' }),
      'context',
    ],
    ['openai-compatible', 429, error({ code: '1113' }), 'credit'],
    ['openai-compatible', 200, { base_resp: { status_code: 1008, status_msg: 'No.' } }, 'credit'],
    ['openai-compatible', 200, { hello: 'world' }, 'not-an-api'],
    ['openai-compatible', 307, '', 'not-an-api'],
    ['openai-compatible', 502, '<html>Bad gateway</html>', 'overload'],
    ['openai-compatible', 400, error({}), 'request'],
  ])('%s %d %j is %s', async (provider, status, body, kind) => {
    const failure = await call(provider, { status, body }).catch((thrown) => thrown);
    expect(failure.kind).toBe(kind);
    expect(planRetry(failure, 0) !== undefined).toBe(kind === 'rate-limit' || kind === 'overload');
  });

  it.each([
    ['anthropic', { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } }, 'overload'],
    [
      'openai',
      {
        type: 'error',
        sequence_number: 3,
        error: { type: 'insufficient_quota', code: 'insufficient_quota', message: 'No.' },
      },
      'credit',
    ],
    [
      'openrouter',
      { error: { code: 429, message: 'No.' }, choices: [{ delta: {}, finish_reason: 'error' }] },
      'rate-limit',
    ],
    [
      'anthropic',
      {
        type: 'message_delta',
        delta: { stop_reason: 'model_context_window_exceeded' },
        usage: { output_tokens: 9 },
      },
      'context',
    ],
    ['ollama', { error: 'the runner stopped' }, 'overload'],
    ['openai-compatible', { choices: [{ delta: {}, finish_reason: 'network_error' }] }, 'cut'],
  ])('%s fails inside a 200 with %j', async (provider, event, kind) => {
    await expect(call(provider, { text: '{"action": "hold"}', event })).rejects.toMatchObject({ kind });
  });

  it('accepts a server that ignores streaming', async () => {
    const body = {
      choices: [{ message: { role: 'assistant', content: 'ok' }, finish_reason: 'stop' }],
      usage: { prompt_tokens: 7, completion_tokens: 1 },
    };
    expect((await call('openai-compatible', { status: 200, body })).reply).toMatchObject({
      text: 'ok',
      usage: { input: 7 },
    });
  });

  it('counts a connection that drops before any answer as possibly billed', async () => {
    await expect(call('deepseek', { drop: true })).rejects.toMatchObject({
      kind: 'dropped',
      mayBeBilled: true,
    });
  });

  it('names a server that is not there', async () => {
    await standIn.close();
    await expect(call('ollama', 'ok')).rejects.toMatchObject({ kind: 'unreachable' });
  });

  it('keeps a key that the server repeats out of errors and replies', async () => {
    const failure = await call('openai-compatible', {
      status: 401,
      body: error({ message: `Bad key ${KEY}` }),
    }).catch((thrown) => thrown);
    expect(failure.message).toContain('Bad key [key]');
    expect(JSON.stringify(await call('openai-compatible', `Your key is ${KEY}`))).not.toContain(KEY);
  });

  it('waits longer each time, at least as long as asked, and not for ever', async () => {
    const failure = await call('gemini', {
      status: 429,
      body: error({ details: [{ retryDelay: '3s' }] }),
    }).catch((thrown) => thrown);
    const waits = Array.from({ length: 8 }, (_, retries) => planRetry(failure, retries, 0.5)?.waitMs);
    expect(waits).toEqual([3000, 3000, 4000, 8000, 16_000, 32_000, 60_000, undefined]);
  });
});

describe('a connection', () => {
  it('keeps its key for the same address only', () => {
    const first = connectionTo('openai-compatible');
    const again = (baseUrl) =>
      makeConnection({ id: 'c', provider: 'openai-compatible', baseUrl }, first).apiKey;
    expect([again(`${standIn.url}/`), again('http://127.0.0.1:1/v1')]).toEqual([KEY, '']);
  });

  it.each([
    [{ provider: 'acme' }, /provider/],
    [{ baseUrl: undefined }, /must start with http/],
    [{ baseUrl: 'localhost:8080' }, /must start with http/],
    [{ baseUrl: 'http://127.0.0.1/v1?key=abc' }, /its own field/],
    [{ apiKey: 'sk-… secret' }, /^Bad connection: apiKey: it holds a space or a character that no key has$/],
  ])('refuses %j', (change, message) => {
    expect(() =>
      makeConnection({ id: 'c', provider: 'openai-compatible', baseUrl: 'http://127.0.0.1/v1', ...change }),
    ).toThrow(message);
  });
});
