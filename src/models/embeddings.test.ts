import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { vectorOf } from '../../e2e/stand-in/embeddings';
import { gate, startStandIn } from '../../e2e/stand-in/server';
import { readCall } from '../storage/runs';
import { RUNS } from '../testing/arbitraries';
import { tapedRun } from '../testing/taped-runs';
import { makeConnection } from './connection';
import { Pause } from './reply';
import { cosineOfPacked, packVector } from './vectors';

const KEY = 'sk-secret-0123456789';
const DIME_A_TOKEN = { input: 1e5, output: 0 };

let standIn;
beforeEach(async () => {
  standIn = await startStandIn();
  standIn.key = KEY;
});
afterEach(() => standIn.close());

const runOn = (provider, options?) =>
  tapedRun(makeConnection({ id: 'c', provider, baseUrl: standIn.url, apiKey: KEY }), options);
const embedding = (texts, embed = {}) => ({
  messages: texts.map((content) => ({ role: 'user', content })),
  embed: { model: 'embedder', ...embed },
});
const notes = (count) => Array.from({ length: count }, (_, at) => `note ${at}`);

describe('a packed vector', () => {
  it('keeps its cosine to any other within 0.02', () => {
    const vector = fc.array(fc.integer({ min: -1000, max: 1000 }), { minLength: 16, maxLength: 16 });
    const dot = (a, b) => a.reduce((sum, value, at) => sum + value * b[at], 0);
    fc.assert(
      fc.property(vector, vector, (a, b) => {
        const exact = dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b)) || 0;
        expect(Math.abs(cosineOfPacked(packVector(a), packVector(b)) - exact)).toBeLessThan(0.02);
      }),
      RUNS(200),
    );
  });

  it('is a signed byte a number, and is compared to six places', () => {
    expect([...Buffer.from(packVector([0.2, -0.2, 0.1, 0]), 'base64')]).toEqual([127, 129, 64, 0]);
    expect(cosineOfPacked(packVector([1, 0]), packVector([-3, 3]))).toBe(-Number(Math.SQRT1_2.toFixed(6)));
    expect(cosineOfPacked(packVector([0, 0]), packVector([1, 1]))).toBe(0);
    expect(() => packVector([Number.NaN])).toThrow('finite');
  });
});

it.each(['openai', 'gemini', 'openai-compatible'])(
  '%s gives vectors or cosines, in batches',
  async (provider) => {
    const { id, ask } = await runOn(provider);
    const [against] = JSON.parse((await ask(embedding(['apple earnings rose']))).text);
    expect(against).toBe(packVector(vectorOf('apple earnings rose')));

    const texts = [...notes(68), 'apple earnings fell', 'Rose, apple, earnings'];
    const cosines = JSON.parse((await ask(embedding(texts, { against }))).text);
    expect(cosines).toEqual(texts.map((text) => cosineOfPacked(packVector(vectorOf(text)), against)));
    expect(cosines.slice(-2)).toEqual([0.666667, 1]);
    expect(standIn.embeddings.map((call) => call.texts.length)).toEqual([1, 32, 32, 6]);
    expect((await readCall(id, 0, 1)).wire.response).toBe('[70 vectors left out]');
  },
);

it('cuts a long text between characters, and sends no empty one and no empty request', async () => {
  const { ask } = await runOn('openai');
  const reply = await ask(embedding([`a${'📈'.repeat(5000)}`, ' ']));
  expect(standIn.embeddings[0].texts).toEqual([`a${'📈'.repeat(1499)}`, '(empty)']);
  expect(reply.notes).toEqual(['Only the start of 1 long text was embedded.']);
  expect((await ask(embedding([]))).text).toBe('[]');
  expect(standIn.embeddings).toHaveLength(1);
});

it('reuses an equal call, whatever the chat model, and no other', async () => {
  await (await runOn('openai', { scope: 'reuse' })).ask(embedding(['a']));
  const { ask } = await runOn('openai', { scope: 'reuse', model: 'another' });
  const calls = [{}, { model: 'other' }, { against: packVector(vectorOf('b')) }];
  const reused = [];
  for (const embed of calls) reused.push((await ask(embedding(['a'], embed))).reused);
  expect(reused).toEqual([true, false, false]);
  expect(standIn.embeddings).toHaveLength(3);
});

describe('the bill', () => {
  it("is at the listed price, else at the chat model's input rate, else unknown", async () => {
    const { ask, spend } = await runOn('openai', { price: { input: 5, output: 50 } });
    const listed = await ask(embedding(notes(50), { model: 'text-embedding-3-small' }));
    expect(listed.usage).toMatchObject({ input: 100, output: 0, estimated: false });
    expect(listed.dollars).toBeCloseTo(100 * 0.02e-6, 12);
    expect((await ask(embedding(notes(50)))).dollars).toBeCloseTo(100 * 5e-6, 12);
    expect(await spend()).toMatchObject({ billed: expect.closeTo(502e-6, 12), unconfirmed: 0 });
    expect((await (await runOn('openai')).ask(embedding(['a']))).dollars).toBeNull();
  });

  it('must fit under the cap for all batches before the first is sent', async () => {
    const { ask } = await runOn('openai', { price: DIME_A_TOKEN, cap: 60 });
    await expect(ask(embedding(notes(64)))).rejects.toThrow('spending cap');
    expect(standIn.embeddings).toEqual([]);
  });

  it('keeps what earlier batches cost when a later one fails', async () => {
    const { ask, spend } = await runOn('openai', { price: DIME_A_TOKEN });
    standIn.embed = ({ number }) => (number === 1 ? { status: 402, body: {} } : undefined);
    await expect(ask(embedding(notes(64)))).rejects.toThrow('no credit');
    expect(await spend()).toMatchObject({ billed: expect.closeTo(6.4), unconfirmed: 0 });
  });

  it('counts a stopped call as unconfirmed', async () => {
    const { ask, spend, stop } = await runOn('openai', { price: DIME_A_TOKEN });
    standIn.embed = () => gate().hold;
    const asked = ask(embedding(['ab'])).catch((thrown) => thrown);
    await vi.waitUntil(() => standIn.embeddings.length === 1, 30_000);
    stop();
    expect(await asked).toEqual(new Pause(''));
    expect(await spend()).toMatchObject({ billed: 0, unconfirmed: 1 });
  });
});

it('tries again only the batch that was rate limited', async () => {
  standIn.embed = ({ number }) => (number === 1 ? { status: 429, body: {} } : undefined);
  const reply = await (await runOn('openai')).ask(embedding(notes(40)));
  expect(JSON.parse(reply.text)).toHaveLength(40);
  expect(standIn.embeddings.map(({ texts }) => texts.length)).toEqual([32, 8, 8]);
  expect(reply.notes.join()).toContain('Rate limited');
});

it.each([
  ['anthropic', undefined, {}, /Anthropic has no embedding models/],
  ['openai', { status: 404, body: {} }, {}, /^Embedding with "embedder": OpenAI does not know this model/],
  ['openai', { status: 401, body: { error: { message: KEY } } }, {}, /refused the API key.*\[key\]$/],
  ['llama.cpp', { status: 501, body: 'This server does not support embeddings.' }, {}, /gives no embeddings/],
  ['ollama', { status: 200, body: { error: { code: 402 } } }, {}, /no credit/],
  ['ollama', { status: 200, body: { data: [{ embedding: [1] }] } }, {}, /without 2 vectors/],
  ['ollama', { status: 200, body: '<html>' }, {}, /not a model API/],
  ['ollama', undefined, { against: packVector([1, 2]) }, /256 and 2 numbers/],
])('pauses with the cause: %s %j %j', async (provider, answer, embed, cause) => {
  standIn.embed = () => answer;
  const pause = await (await runOn(provider)).ask(embedding(['a', 'b'], embed)).catch((thrown) => thrown);
  expect(pause).toBeInstanceOf(Pause);
  expect(pause.message).toMatch(cause);
});
