import 'fake-indexeddb/auto';
import { afterAll, beforeAll, beforeEach, expect, it } from 'vitest';
import { startStandIn } from '../../e2e/stand-in/server';
import { BENCHMARKS } from '../benchmarks/catalogue';
import { makeConnection } from '../models/connection';
import { listModels } from '../models/list-models';
import { db } from '../storage/database';
import { day, marketOf } from '../testing/markets';
import { engine } from './engine';

let standIn;
let connection;
beforeAll(async () => {
  standIn = await startStandIn();
  connection = makeConnection({ id: 'local', provider: 'openai-compatible', baseUrl: standIn.url });
  const news = [{ time: day(0) + 1, kind: 'news', symbols: ['AAPL'], headline: 'Apple rises in 2020' }];
  await db.datasets.put(marketOf({ AAPL: [610, 620, 630], IBM: [31, 32, 33] }, {}, { news }));
});
afterAll(() => standIn.close());
beforeEach(() => {
  standIn.calls.length = 0;
});

const specOf = (rest = {}, agent = {}) => ({
  dataset: 'test',
  blind: true,
  ...rest,
  agent: { kind: 'llm', connection: 'local', model: 'm', ...agent },
});

it.each(['sandbox', 'stockbench', 'ai-trader-us', 'investorbench'])(
  'previews what a blind %s run sends, and resumes and forks it',
  async (benchmark) => {
    const { idleReply } = BENCHMARKS[benchmark].scaffold;
    const options = { stockbench: { fundamentals: false }, investorbench: { warmUpBars: 0 } }[benchmark];
    const symbols = benchmark === 'investorbench' ? ['AAPL'] : undefined;
    const spec = specOf({ benchmark, symbols }, { prompt: 'Watch Apple.', options });
    standIn.answer = () =>
      benchmark === 'sandbox' ? '{"action":"buy","symbol":"ASSET01","quantity":20}' : idleReply('', []);
    const { id } = await engine.create(spec, connection);
    await engine.drive(id, { connection, decisions: 1 }, () => {});
    expect(standIn.calls).toHaveLength(1);
    expect(await engine.drive(id, { connection }, () => {})).toMatchObject({ status: 'finished' });
    expect(standIn.calls).toHaveLength(benchmark === 'investorbench' ? 2 : 3);

    const sent = standIn.calls.map(({ body }) => body.messages.map(({ content }) => content));
    const texts = async (request) => (await engine.preview(request)).messages.map(({ content }) => content);
    expect(await texts({ spec, step: 0 })).toEqual(sent[0]);
    expect(await texts({ spec, step: 1, runId: id })).toEqual(sent[1]);
    expect(JSON.stringify(sent)).not.toMatch(/AAPL|IBM|Apple|2020/);
    const { alias } = (await engine.blindKey(id)).assets.find(({ symbol }) => symbol === 'AAPL');
    expect(sent[0][0]).toBe(`Watch ${alias}.`);
    expect((await engine.forecast(spec)).calls).toBeGreaterThan(1);

    const [main] = Object.keys(BENCHMARKS[benchmark].scaffold.roles);
    const { run: fork } = await engine.fork(
      id,
      1,
      { prompts: { [main]: { system: 'Sell AAPL.' } } },
      connection,
    );
    await engine.drive(fork.id, { connection }, () => {});
    const forked = standIn.calls.slice(sent.length).map(({ body }) => body.messages[0].content);
    expect(forked).toEqual(sent.slice(1).map(() => `Sell ${alias}.`));
  },
);

it('lists what a prompt names', async () => {
  expect(await engine.namedInPrompts(specOf())).toEqual([]);
  expect(await engine.namedInPrompts(specOf({}, { prompt: 'In 2020, buy Apple at $600.' }))).toEqual([
    'Apple',
    '2020',
    '$600',
  ]);
});

it('stops a probe at its cap, keeps the result, and pays for no answer twice', async () => {
  standIn.answer = () => '{"answer": "A"}';
  // Each reply of the stand-in reports 1,000 tokens of input, and so costs $0.001.
  const spec = specOf({}, { price: { input: 1, output: 0 } });
  const plan = await engine.planProbe(spec);
  expect([plan.forecast.calls, plan.earlier, standIn.calls.length]).toEqual([8, undefined, 0]);
  const cut = await engine.probe(spec, { connection, cap: 0.003 });
  expect(cut).toMatchObject({ message: expect.stringContaining('spending cap'), spend: { billed: 0.003 } });
  expect(cut.answers).toHaveLength(3);
  const whole = await engine.probe(spec, { connection, cap: 1 });
  expect(whole.answers).toHaveLength(8);
  expect(standIn.calls).toHaveLength(8);
  expect((await engine.planProbe(spec)).earlier).toEqual(whole);
});

it("reads a provider's stated cut-off, and ignores a malformed one", async () => {
  standIn.models = ['2025-01-31', null, 'lately'].map((stated, id) => ({
    id: `m${id}`,
    knowledge_cutoff: stated,
  }));
  expect((await listModels(connection)).map(({ cutoff }) => cutoff)).toEqual([
    '2025-01-31',
    undefined,
    undefined,
  ]);
});
