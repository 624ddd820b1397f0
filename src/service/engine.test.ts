import 'fake-indexeddb/auto';
import fc from 'fast-check';
import { afterAll, beforeAll, beforeEach, describe, expect, it, vi } from 'vitest';
import { gate, HOLD, startStandIn } from '../../e2e/stand-in/server';
import { makeConnection } from '../models/connection';
import { db } from '../storage/database';
import { readRun } from '../storage/runs';
import { BARS, costs, marketFrom, marketMoves, RUNS, roughMarket, script } from '../testing/arbitraries';
import { marketOf } from '../testing/markets';
import { engine } from './engine';

let standIn;
let connection;
beforeAll(async () => {
  standIn = await startStandIn();
  connection = makeConnection({
    id: 'local',
    provider: 'openai-compatible',
    baseUrl: standIn.url,
    apiKey: 'sk-secret-0123456789',
  });
  await db.datasets.put(marketOf({ X: [10, 11, 12, 13] }));
});
afterAll(() => standIn.close());

let repeat = 0;
beforeEach(() => {
  standIn.calls.length = 0;
  standIn.answer = () => HOLD;
  repeat += 1000;
});

const BUY = '{"action": "buy", "symbol": "X", "quantity": 10}';
const NO_CREDIT = { status: 402, body: { error: { message: 'Pay up.' } } };
const specOf = (agent = {}, rest = {}) => ({
  dataset: 'test',
  repeat,
  ...rest,
  agent: { kind: 'llm', connection: 'local', model: 'm', ...agent },
});
const drive = (id, options = {}) => engine.drive(id, { connection, ...options }, () => {});
const start = async (spec, options) => drive((await engine.create(spec, connection)).id, options);
const timeless = async (id) =>
  JSON.stringify((await readRun(id)).log, (key, value) => (key === 'latencyMs' ? 0 : value));

const attemptOf = (messages) => messages.filter(({ content }) => content.startsWith('That answer')).length;

describe('a run that is scored as it ends', () => {
  it.each([
    ['a model', () => specOf()],
    ['a scripted agent', () => ({ dataset: 'test', agent: { kind: 'buy-and-hold' } })],
  ])('has the result that storage gives, for %s', async (_, spec) => {
    standIn.answer = () => ({ text: BUY });
    const { id, result } = await start(spec(), { scored: true, stepMs: 1 });
    expect(result.fills).not.toEqual([]);
    expect(result).toEqual(await engine.result(id));
  });

  it('leaves the result to storage if it paused, or began earlier', async () => {
    const paused = await start(specOf(), { scored: true, decisions: 1 });
    const resumed = await drive(paused.id, { scored: true });
    expect([paused.status, resumed.status]).toEqual(['paused', 'finished']);
    expect([paused.result, resumed.result]).toEqual([undefined, undefined]);
  });
});

describe('a resumed run', () => {
  it('equals an uninterrupted one, and pays for no reply twice', async () => {
    const breaks = fc.uniqueArray(fc.integer({ min: 0, max: 2 * BARS }), { minLength: 1, maxLength: 4 });
    const property = fc.asyncProperty(
      marketMoves,
      costs,
      script,
      breaks,
      fc.integer({ min: 1, max: 9 }),
      fc.constantFrom('none', 'last', 'all', 'summary'),
      roughMarket,
      async (moves, costs, orders, breaks, stride, history, rough) => {
        const dataset = { ...marketOf(...marketFrom(moves)), id: `market-${++repeat}` };
        await db.datasets.put(dataset);
        const spec = specOf(
          { prompt: '{{ step }}', history, historySteps: 3, price: { input: 1, output: 2 } },
          { dataset: dataset.id, costs, ...rough },
        );
        const answer = ({ messages }) =>
          JSON.stringify(orders[Number(messages[0].content)].slice(attemptOf(messages)));

        standIn.calls.length = 0;
        standIn.answer = answer;
        const whole = await start(spec);
        const asked = standIn.calls.splice(0).map(({ body }) => body);

        // Failures fall between the attempts of a step too; `decisions` pauses between steps.
        standIn.answer = (call) => (breaks.includes(call.number) ? NO_CREDIT : answer(call));
        let broken = await start({ ...spec, repeat: ++repeat }, { decisions: stride });
        while (broken.status === 'paused') broken = await drive(broken.id, { decisions: stride });

        expect(broken).toMatchObject({ status: 'finished', equity: whole.equity, spend: whole.spend });
        expect(await timeless(broken.id)).toBe(await timeless(whole.id));
        expect(
          standIn.calls.filter(({ number }) => !breaks.includes(number)).map(({ body }) => body),
        ).toEqual(asked);
      },
    );
    await fc.assert(property, RUNS(25));
  }, 180_000);

  it('equals an uninterrupted one for scripted agents too', async () => {
    const kind = fc.constantFrom('demo', 'momentum', 'buy-and-hold');
    const property = fc.asyncProperty(
      marketMoves,
      costs,
      kind,
      fc.integer({ min: 1, max: BARS - 1 }),
      async (moves, costs, kind, decisions) => {
        const dataset = { ...marketOf(...marketFrom(moves)), id: `market-${++repeat}` };
        await db.datasets.put(dataset);
        const spec = { dataset: dataset.id, costs, agent: { kind } };
        const paused = await start(spec, { decisions });
        expect(paused).toMatchObject({ status: 'paused', stepsDone: decisions });
        expect(await timeless((await drive(paused.id)).id)).toBe(await timeless((await start(spec)).id));
      },
    );
    await fc.assert(property, RUNS(50));
  });

  it('refuses to go on from a result that it cannot reproduce', async () => {
    const { id, equity } = await start(specOf(), { decisions: 2 });
    await db.runs.update(id, { equity: equity + 1 });
    await expect(drive(id)).rejects.toThrow(/does not replay/);
    expect(standIn.calls).toHaveLength(2);
  });
});

describe('the tape', () => {
  it('answers the same spec again; another seed, repeat, prompt or setting asks afresh', async () => {
    standIn.answer = () => BUY;
    const spec = specOf({ price: { input: 1, output: 2 } }, { costs: 'none' });
    const first = await start(spec);
    const again = await start(spec);
    expect(standIn.calls).toHaveLength(4);
    expect(again).toMatchObject({ equity: first.equity, spend: { billed: 0 } });

    await engine.remove(first.id);
    expect((await engine.readCall(again.id, 3, 0)).wire.request).toEqual(standIn.calls[3].body);

    const changes = [
      { seed: 2 },
      { repeat: repeat + 1 },
      { agent: { ...spec.agent, prompt: 'New.' } },
      { agent: { ...spec.agent, temperature: 1 } },
    ];
    for (const change of changes) await start({ ...spec, ...change });
    expect(standIn.calls).toHaveLength(20);
  });

  it('stores a repeated prompt once', async () => {
    const { id } = await start(specOf({ prompt: 'A very distinctive prompt.' }));
    const stored = JSON.stringify(
      [await db.tape.toArray(), await db.texts.toArray()].flat().filter(({ runId }) => runId === id),
    );
    expect(stored.match(/very distinctive/g)).toHaveLength(1);
  });
});

describe('the spending cap', () => {
  // Each reply costs 50 × $1,000 a million = $0.05, and could cost $0.10.
  const agent = { price: { input: 0, output: 1000 }, maxOutputTokens: 100 };

  it('pauses before a call that could pass it, and holds until it is raised', async () => {
    const paused = await start(specOf(agent, { spendCap: 0.17 }));
    expect(paused).toMatchObject({
      status: 'paused',
      stepsDone: 2,
      message: expect.stringContaining('cap of $0.17'),
      spend: { billed: 0.1, unconfirmed: 0 },
    });
    expect(await drive(paused.id)).toMatchObject({ status: 'paused', stepsDone: 2 });
    expect(standIn.calls).toHaveLength(2);
    expect(await drive(paused.id, { spendCap: 1 })).toMatchObject({
      status: 'finished',
      spend: { billed: 0.2, cap: 1 },
    });
  });

  it('counts a broken reply at its worst, and a refused call not at all', async () => {
    standIn.answer = ({ number }) =>
      [
        { text: 'Hm', cut: true },
        { status: 429, body: '' },
      ][number] ?? HOLD;
    expect((await start(specOf(agent))).spend).toMatchObject({ billed: 0.2, unconfirmed: 0.1 });
  });

  it('is refused without a price, which is never taken as zero', async () => {
    await expect(start(specOf({}, { spendCap: 1 }))).rejects.toThrow(/needs the price of m/);
    expect((await start(specOf())).spend).toMatchObject({ unpricedCalls: 4 });
  });
});

describe('pause and stop', () => {
  const whileSecondCallWaits = async (act) => {
    const { hold, release } = gate();
    standIn.answer = ({ number }) => (number === 1 ? { text: BUY, hold } : HOLD);
    const { id } = await engine.create(specOf(), connection);
    const driving = drive(id);
    await vi.waitFor(() => expect(standIn.calls).toHaveLength(2), 20_000);
    await act(id);
    release();
    return driving;
  };

  it('pause keeps the reply that is on its way', async () => {
    const run = await whileSecondCallWaits(engine.pause);
    expect(run).toMatchObject({ status: 'paused', stepsDone: 2 });
    expect((await engine.result(run.id)).fills).toHaveLength(1);
  });

  it('stop drops it and ends the run', async () => {
    expect(await whileSecondCallWaits(engine.stop)).toMatchObject({
      status: 'finished',
      stepsDone: 1,
      message: 'Stopped before the end.',
    });
  });

  it('a stop that comes before the first call is not lost', async () => {
    const { id } = await engine.create(specOf(), connection);
    const [run] = await Promise.all([drive(id), engine.stop(id)]);
    expect([run.status, standIn.calls.length]).toEqual(['finished', 0]);
  });

  it('a running run can be neither driven again nor deleted', async () => {
    const run = await whileSecondCallWaits(async (id) => {
      await expect(drive(id)).rejects.toThrow(/already running/);
      await expect(engine.remove(id)).rejects.toThrow(/already running/);
    });
    expect(run).toMatchObject({ status: 'finished', stepsDone: 4 });
  });

  it('a template that breaks in mid-run fails the run and keeps its steps', async () => {
    const run = await start(specOf({ prompt: '{% if step == 2 %}{{ positions.first.symbol }}{% endif %}' }));
    expect(run).toMatchObject({
      status: 'failed',
      stepsDone: 2,
      message: expect.stringContaining('system prompt has an error on line 1'),
    });
  });

  it('OpenAI is asked again without reasoning summaries if it refuses them', async () => {
    const refusal = {
      status: 400,
      body: { error: { message: 'Your organization must be verified to generate reasoning summaries.' } },
    };
    standIn.answer = ({ body }) => (body.reasoning?.summary ? refusal : HOLD);
    const run = await start(specOf({ model: 'gpt-5' }), {
      connection: { ...connection, provider: 'openai' },
    });
    expect([run.status, standIn.calls.length]).toEqual(['finished', 5]);
  });
});

describe('a run file', () => {
  let id;
  let text;
  beforeAll(async () => {
    standIn.answer = () => BUY;
    ({ id } = await start(specOf({ prompt: 'For the file.' })));
    text = await (await engine.exportRun(id)).text();
  });
  const edited = (edit) => {
    const file = JSON.parse(text);
    edit(file);
    return JSON.stringify(file);
  };

  it('opens as the same run beside the original, and names no key or address', async () => {
    const copy = await engine.importRun(new Blob([text]));
    expect(copy.id).not.toBe(id);
    expect(await engine.result(copy.id)).toEqual({ ...(await engine.result(id)), id: copy.id });
    expect(await engine.readCall(copy.id, 1, 0)).toEqual(await engine.readCall(id, 1, 0));
    expect(text).not.toMatch(/sk-secret|127\.0\.0\.1/);
  });

  it.each([
    ['other JSON', () => '{"a": 1}', /not a Tapebench run file/],
    ['half a file', () => text.slice(0, 900), /cut short/],
    [
      'a newer version',
      () => edited((file) => Object.assign(file, { version: 99 })),
      /version 99, from a newer Tapebench/,
    ],
    ['a missing part', () => edited((file) => Object.assign(file, { log: null })), /damaged: log/],
    ['altered cash', () => edited(({ log }) => log.cash.fill(5)), /cash does not follow/],
    ['a missing reply', () => edited(({ tape }) => tape.pop()), /tape does not match/],
    [
      'an altered prompt',
      () => text.replace(/(":")For the file\.(","[0-9a-f]{32}")/, '$1Other.$2'),
      /prompt is missing or altered/,
    ],
  ])('is refused as %s, and nothing is stored', async (_, content, message) => {
    const before = await db.runs.count();
    await expect(engine.importRun(new Blob([content()]))).rejects.toThrow(message);
    expect(await db.runs.count()).toBe(before);
  });
});
