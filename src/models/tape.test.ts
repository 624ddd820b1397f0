import 'fake-indexeddb/auto';
import { afterEach, beforeEach, expect, it } from 'vitest';
import { startStandIn } from '../../e2e/stand-in/server';
import { engine } from '../service/engine';
import { readWholeRun } from '../storage/runs';
import { tapedRun } from '../testing/taped-runs';
import { makeConnection } from './connection';
import { Pause } from './reply';
import { hashText } from './tape';

const tools = [{ name: 'price', description: 'THE-DEFINITION', parameters: { type: 'object' } }];
const question = { role: 'user', content: 'Decide.' };

let standIn;
beforeEach(async () => {
  standIn = await startStandIn();
  // The tape's own markers, as a model might write them.
  standIn.answer = ({ number }) => ({
    reasoning: `THOUGHT-${number}.`,
    toolCalls: [{ name: 'price', input: { a: `INPUT-${number}.`, b: { $text: 'x' }, c: { $json: 'y' } } }],
  });
});
afterEach(() => standIn.close());

const connectionTo = (provider) => makeConnection({ id: 'c', provider, baseUrl: standIn.url, apiKey: 'k' });

it('asks again for a request that its step repeats on purpose', async () => {
  const { ask } = await tapedRun(connectionTo('openai'));
  const replies = [];
  for (const repeat of [0, 1, 0, 1]) replies.push(await ask({ messages: [question], tools, repeat }));
  expect(replies.map(({ reused = false }) => reused)).toEqual([false, false, true, true]);
});

async function loop({ ask }, turns) {
  let messages = [question];
  let asked;
  for (let turn = 0; turn < turns; turn++) {
    asked = messages;
    const { text, toolCalls, native } = await ask({ messages, tools });
    const [{ id, name }] = toolCalls;
    messages = [
      ...messages,
      { role: 'assistant', content: text, toolCalls, native },
      { role: 'tool', content: `RESULT-${turn}.`, answers: { id, name } },
    ];
  }
  return asked;
}

it.each([
  ['openai', 'gpt-5'],
  ['anthropic', 'claude-sonnet-5-5'],
  ['gemini', 'gemini-3-pro-preview'],
  ['deepseek', 'deepseek-v4'],
])(
  '%s: a long loop repeats nothing, and reads back whole from a reuse and a file',
  async (provider, model) => {
    const first = await tapedRun(connectionTo(provider), { model, scope: provider });
    const messages = await loop(first, 12);
    const stored = JSON.stringify(await readWholeRun(first.id), (key, value) =>
      key === 'response' ? '' : value,
    );
    // At most: in its reply, in our form of the next request, and in the provider's.
    for (const text of ['THE-DEFINITION', 'THOUGHT-0.', 'INPUT-0.', 'RESULT-0.'])
      expect(stored.split(text).length - 1).toBeOneOf([1, 2, 3, 4]);
    expect(first.progress.at(-1).toolCalls).toMatchObject([{ name: 'price' }]);

    const second = await tapedRun(connectionTo(provider), { model, scope: provider });
    await loop(second, 12);
    expect(standIn.calls).toHaveLength(12);
    await engine.remove(first.id);
    const imported = await engine.importRun(await engine.exportRun(second.id));
    expect(await engine.readCall(imported.id, 0, 11)).toEqual({
      messages,
      tools,
      wire: { path: expect.any(String), request: standIn.calls[11].body, response: expect.any(String) },
    });
  },
);

it('reuses no reply across other tools, calls or reasoning, and keeps the key of a plain call', async () => {
  const { id, ask } = await tapedRun(connectionTo('openai-compatible'), { scope: 'keys' });
  const history = (input, native?) => [
    question,
    { role: 'assistant', content: '', toolCalls: [{ id: 'a', name: 'price', input }], native },
    { role: 'tool', content: '1', answers: { id: 'a', name: 'price' } },
  ];
  const calls = [
    { messages: [question] },
    { messages: [question], tools },
    { messages: [question], tools: [{ ...tools[0], description: 'Another.' }] },
    { messages: history('{}'), tools },
    { messages: history('{"n":1}'), tools },
    { messages: history('{}', '{"parts":[]}'), tools },
  ];
  for (const call of [...calls, ...calls]) await ask(call);
  expect(standIn.calls).toHaveLength(calls.length);
  const settings = { model: 'm', temperature: null, reasoningEffort: 'default', maxOutputTokens: 4096 };
  expect((await readWholeRun(id)).tape[0].key).toBe(
    hashText(JSON.stringify(['keys', settings, 0, [{ role: 'user', text: hashText('Decide.') }]])),
  );
});

it('refuses a file whose tools were altered', async () => {
  const run = await tapedRun(connectionTo('openai-compatible'));
  await loop(run, 2);
  const file = await (await engine.exportRun(run.id)).text();
  await expect(engine.importRun(new Blob([file.replace('THE-DEFINITION', 'ANOTHER')]))).rejects.toThrow(
    'missing or altered',
  );
});

it('pauses where the tools could pass the cap, or the model has none', async () => {
  const { ask } = await tapedRun(connectionTo('ollama'), { price: { input: 1000, output: 0 }, cap: 3 });
  const many = [{ ...tools[0], description: 'x'.repeat(3000) }];
  await expect(ask({ messages: [question], tools: many })).rejects.toThrow('spending cap');
  standIn.answer = () => ({ status: 400, body: { error: { message: 'm does not support tools' } } });
  const pause = await ask({ messages: [question], tools }).catch((thrown) => thrown);
  expect(pause).toBeInstanceOf(Pause);
  expect(pause.message).toContain('cannot call tools');
  expect(standIn.calls).toHaveLength(1);
});
