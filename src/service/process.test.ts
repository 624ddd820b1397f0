import { judgeSchema } from '../judge/judge';
import 'fake-indexeddb/auto';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { startStandIn } from '../../e2e/stand-in/server';
import { makeConnection } from '../models/connection';
import { judging, trading } from '../testing/livemace/stand-in';
import { engine } from './engine';

let standIn;
let connection;
beforeAll(async () => {
  standIn = await startStandIn();
  connection = makeConnection({ id: 'local', provider: 'openai-compatible', baseUrl: standIn.url });
});
afterAll(() => standIn.close());

/** Two rounds. */
async function run(configuration, more = {}) {
  standIn.answer = trading;
  const agent = { kind: 'llm', connection: 'local', model: 'good', decideEvery: 12 };
  const spec = {
    benchmark: `livemace-${configuration}`,
    start: '2041-01-15',
    end: '2041-01-15',
    agent,
    ...more,
  };
  const { id } = await engine.create(spec, connection);
  expect(await engine.drive(id, { connection }, () => {})).toMatchObject({ status: 'finished' });
  return id;
}

function judge(ids, model, answer, { rubrics, ...more } = {}) {
  standIn.answer = typeof answer === 'number' ? judging(() => answer) : answer;
  standIn.calls.length = 0;
  const settings = { connection: 'local', model, price: { input: 1, output: 2 }, cap: 1, ...more };
  return engine.judgeProcess([ids].flat(), settings, rubrics, connection, () => {});
}

const scores = async (id) => (await engine.result(id)).process;

it('has null for what is not judged, then the mean of its judges, and pays once', async () => {
  const id = await run('tools');
  const before = await scores(id);
  expect(before).toMatchObject({ VCR: 1, HFR: 1, TR: null, TCS: null });
  expect(await engine.processWorkload([id], 1)).toMatchObject({ calls: 1, cases: 2 });
  await judge(id, 'kind', 9);
  expect(standIn.calls[0].messages[1].content).toMatch(/<given>.*# Portfolio.*CALL select_tools/s);
  await judge(id, 'stern', 5, { sample: 1 });
  const left = (model) =>
    engine.processWorkload(
      [id],
      2,
      undefined,
      judgeSchema.parse({ connection: 'local', model, cap: null }),
      connection,
    );
  expect(await Promise.all(['kind', 'stern', 'new'].map(left))).toMatchObject(
    [0, 1, 2].map((calls) => ({ calls, sampled: 2 })),
  );
  expect((await scores(id)).TCS).toBeCloseTo(0.55 * 0.7 + 0.2 * before.RQ + 0.25, 12);
  expect(await judge(id, 'kind', 0)).toEqual({ done: 2, total: 2, dollars: 0 });
  expect(standIn.calls).toEqual([]);
  expect((await engine.processReport(id)).agreement.TR).toEqual({ alpha: null, cases: 1 });
});

it('counts an unusable answer and leaves it out, and never mixes rubrics', async () => {
  const id = await run('rules');
  await judge(id, 'a', (call) => (standIn.calls.length === 1 ? 'No idea.' : judging(() => 8)(call)));
  expect(await engine.processReport(id)).toMatchObject({
    scores: { RC: 8, CH: 8, RAS: 0.8 },
    judges: [{ model: 'a', cases: 2, unusable: 1, rubric: expect.stringMatching(/^built-in #/) }],
  });
  await judge(id, 'b', 2, { rubrics: { audit: { name: 'harsh', text: 'Be harsh.' } } });
  expect(standIn.calls[0].messages[0].content).toMatch(/^Be harsh\./);
  expect(await engine.processReport(id)).toMatchObject({ scores: { RAS: 0.2 }, judges: [{ model: 'b' }] });
});

it('keeps a mark over a later answer that is unusable, and says so', async () => {
  const id = await run('rules');
  await judge(id, 'keeper', 8);
  const { message } = await judge(id, 'keeper', () => '{"reason": "x', { maxOutputTokens: 20 });
  expect(standIn.calls).toHaveLength(2);
  expect(message).toMatch(/^2 new answers could not be used, so the earlier marks stay\. \S/);
  expect((await scores(id)).RAS).toBeCloseTo(0.8, 12);
  const [mark] = (await engine.markings([id]))[id][0].cases;
  expect((await engine.judgeAnswer(id, mark.answer)).reply.text).toContain('rule_coverage');
});

it("gives the judge of a blind run's audit the key to its aliases", async () => {
  const id = await run('rules', { blind: true });
  await judge(id, 'a', 8);
  const { assets } = await engine.blindKey(id);
  const key = assets.map(({ alias, symbol }) => `${alias} is ${symbol}`).join('\n');
  expect(standIn.calls[0].messages[1].content).toContain(`${key}\n</aliases>\n\n<given>`);
});

it('has an MS only beside a base run on the same terms', async () => {
  const id = await run('memory');
  await judge(id, 'a', 4);
  await run('base', { cash: 5000 });
  expect(await scores(id)).toMatchObject({ MCQ: 0.8, MUQ: 0.8, MS: null });
  const base = await run('base');
  expect((await scores(id)).MS).toBeCloseTo((0.8 + 0.8 + 0.5 + 0.5) / 4, 12);
  await expect(judge(base, 'a', 4)).rejects.toThrow('nothing to judge');
});

it('holds several runs to one cap', async () => {
  const ids = [await run('rules'), await run('tools')];
  // A call is billed $1 for its 50 tokens, and sets aside as much.
  const dear = { price: { input: 0, output: 20_000 }, maxOutputTokens: 50, cap: 3.5 };
  expect(await judge(ids, 'dear', 5, dear)).toMatchObject({
    done: 3,
    total: 4,
    dollars: 3,
    message: expect.stringContaining('had taken $2.0000'),
  });
});

it('travels in the run file, where it answers for no model', async () => {
  const id = await run('rules');
  await judge(id, 'abroad', 7);
  standIn.answer = () => '{"invented": []}';
  await engine.judgeFindings(id, { connection: 'local', model: 'finder', cap: null }, connection, () => {});
  const text = await (await engine.exportRun(id)).text();
  await engine.remove(id);
  const altered = new Blob([text.replace('<checker>', '<praise>')]);
  await expect(engine.importRun(altered)).rejects.toThrow('altered');
  const copy = await engine.importRun(new Blob([text]));
  expect((await scores(copy.id)).RAS).toBeCloseTo(0.7, 12);
  expect((await engine.findings(copy.id)).judges).toMatchObject([{ model: 'finder' }]);
  const [mark] = (await engine.markings([copy.id]))[copy.id][0].cases;
  expect(mark.imported).toBe(true);
  expect((await engine.judgeAnswer(copy.id, mark.answer)).messages[1].content).toContain('<checker>');
  await judge(copy.id, 'abroad', 3);
  expect(standIn.calls).toHaveLength(2);
  expect((await scores(copy.id)).RAS).toBeCloseTo(0.3, 12);
});
