import 'fake-indexeddb/auto';
import { describe, expect, it } from 'vitest';
import { firstCostOf } from '../evaluation/first-cost';
import { audit } from '../share/audit';
import { standingsOf } from '../share/standings';
import { db } from '../storage/database';
import { readWholeRun } from '../storage/runs';
import { systemOf, withModel } from '../testing/lab-runs';
import { marketOf } from '../testing/markets';
import { engine } from './engine';

const market = marketOf({ X: [10, 11, 12, 13, 14] });
const lab = withModel(market);
const PRICE = { input: 1, output: 2 };

/** It buys as many shares as its prompt says. */
function buyer(call) {
  return JSON.stringify({
    action: 'buy',
    symbol: 'X',
    quantity: Number(/Buy (\d+)/.exec(systemOf(call))[1]),
  });
}

async function parentRun(agent = {}, pace = {}) {
  lab.standIn.answer = buyer;
  const run = await lab.run({ prompt: 'Buy 1.', price: PRICE, ...agent }, {}, pace);
  lab.calls();
  return run;
}

const fork = async (id, step, change) => (await engine.fork(id, step, change, lab.connection)).run;
const bought = async (id) => (await engine.result(id)).fills.map(({ quantity }) => quantity);

describe('a fork with no change', () => {
  it.each([[{}], [{ prompt: 'Buy 1.', model: 'small', price: { input: 9, output: 9 } }]])(
    'equals its parent and makes no call: %j',
    async (change) => {
      const parent = await parentRun();
      const copy = await lab.drive((await fork(parent.id, 2, change)).id);
      const [mine, theirs] = [await engine.result(copy.id), await engine.result(parent.id)];
      for (const field of ['status', 'fills', 'metrics', 'finalEquity', 'promptVersion'])
        expect(mine[field]).toEqual(theirs[field]);
      expect(lab.calls()).toEqual([]);
      expect(copy.spend.billed).toBe(0);
    },
  );

  it('needs no connection, even for a run from a file, and ends where a paused parent does', async () => {
    const parent = await engine.importRun(await engine.exportRun((await parentRun({}, { decisions: 3 })).id));
    const { run, isCopy } = await engine.fork(parent.id, 1, {});
    expect({ isCopy, ...run }).toMatchObject({
      isCopy: true,
      status: 'paused',
      stepsDone: 3,
      equity: parent.equity,
    });
  });

  it('asks again from its step on when told to', async () => {
    const parent = await parentRun();
    await lab.drive((await fork(parent.id, 3, { afresh: true })).id);
    await lab.drive((await fork(parent.id, 3, { afresh: true })).id);
    expect(lab.calls()).toHaveLength(4);
  });
});

describe('a changed fork', () => {
  it('calls only from its step on, and pays only for that', async () => {
    const parent = await parentRun();
    const made = await fork(parent.id, 2, { prompt: 'Buy 7.' });
    expect(made).toMatchObject({ stepsDone: 2, parent: { id: parent.id, step: 2 } });
    expect(made.name).toMatch(/^Fork at step 3: standard v3 · small · (?!.*standard)/);
    expect(lab.calls()).toEqual([]);
    const done = await lab.drive(made.id);
    expect(lab.calls().map(({ body }) => /Time: (\S+),/.exec(JSON.stringify(body))[1])).toEqual([
      '2020-01-03',
      '2020-01-04',
      '2020-01-05',
    ]);
    expect(await bought(made.id)).toEqual([1, 1, 7, 7, 7]);
    // 1,000 tokens in at $1 a million and 50 out at $2, three times.
    expect(done.spend.billed).toBeCloseTo(0.0033, 10);
    expect(await bought(parent.id)).toEqual([1, 1, 1, 1, 1]);
  });

  it("is estimated from what its parent's steps took, and guessed where they cannot tell", async () => {
    const { id } = await parentRun({}, { decisions: 3 });
    // Each call took 1,000 tokens in and 50 out. The edit adds two, and an unplayed reply is guessed at 400.
    const { one, rest } = await engine.forecastFork(id, 1, { prompt: 'Buy 1. Now.' });
    expect(one).toEqual({ calls: 1, inputTokens: 1002, outputTokens: 50, dollars: 0.001102 });
    expect(rest).toMatchObject({ calls: 4, outputTokens: 2 * 50 + 2 * 400 });
    expect((await engine.forecastFork(id, 1, { model: 'large' })).rest).toMatchObject({
      calls: 4,
      outputTokens: 4 * 400,
      dollars: null,
    });

    // A round that the parent missed would look free.
    await db.runs.update(id, { 'tally.missedRounds': 1 });
    expect((await engine.forecastFork(id, 1, { prompt: 'Buy 1. Now.' })).rest.outputTokens).toBe(4 * 400);
  });

  it('redoes one decision with another model, which does not inherit the price', async () => {
    const made = await fork((await parentRun()).id, 1, { model: 'large' });
    expect(await lab.drive(made.id, { decisions: 1 })).toMatchObject({
      status: 'paused',
      stepsDone: 2,
      spend: { unpricedCalls: 1 },
    });
    expect(lab.calls().map(({ body }) => body.model)).toEqual(['large']);
  });

  it('remembers the earlier steps in the words that they were asked in', async () => {
    const prompts = (user) => ({ trader: { user } });
    const parent = await parentRun({ history: 'all', prompts: prompts('Old {{ step }}') });
    await lab.drive((await fork(parent.id, 2, { prompts: prompts('New {{ step }}') })).id, { decisions: 1 });
    expect(JSON.stringify(lab.calls()[0].body).match(/(Old|New) \d/g)).toEqual(['Old 0', 'Old 1', 'New 2']);
  });

  it('forks again, outlives its parents, and passes the audit as a file, though not as a class run', async () => {
    const parent = await parentRun();
    const child = await lab.drive((await fork(parent.id, 1, { prompt: 'Buy 2.' })).id);
    const later = await lab.drive((await fork(child.id, 3, { prompt: 'Buy 3.' })).id);
    const sooner = await lab.drive((await fork(later.id, 2, { prompt: 'Buy 4.' })).id);
    await engine.remove(child.id);
    expect([await bought(later.id), await bought(sooner.id)]).toEqual([
      [1, 2, 2, 3, 3],
      [1, 2, 4, 4, 4],
    ]);
    const imported = await engine.importRun(await engine.exportRun(later.id));
    expect((await audit(await readWholeRun(imported.id), market)).replies).toHaveLength(5);
    const { standings } = standingsOf(
      [parent, imported].map((run) => ({ name: run.name, check: { outcome: 'verified', run } })),
    );
    expect(standings[1].detail).toBe('It differs in: being a fork.');
  });

  it("goes on with the prompt that it is given, even where that was its parent's at the step", async () => {
    const child = await lab.drive((await fork((await parentRun()).id, 3, { prompt: 'Buy 2.' })).id);
    const back = await lab.drive((await fork(child.id, 1, { prompt: 'Buy 1.' })).id);
    expect(await bought(back.id)).toEqual([1, 1, 1, 1, 1]);
    expect(await bought((await fork(child.id, 1, {})).id)).toEqual([1, 1, 1, 2, 2]);
    expect((await fork(child.id, 4, { model: 'large' })).name).toMatch(
      /^Fork at step 5: large, standard v3 · (?!.*(small|standard))/,
    );
  });

  it("works in a benchmark's scaffold, by role", async () => {
    lab.standIn.answer = () => '{"stocks_need_fundamental": [], "decisions": {}}';
    const parent = await lab.run({}, { benchmark: 'stockbench' });
    lab.calls();
    await lab.drive((await fork(parent.id, 3, { prompts: { filter: { system: 'Study nothing.' } } })).id);
    // The decision's requests are as they were, so the parent's tape answers them.
    expect(lab.calls().map(systemOf)).toEqual(['"Study nothing."', '"Study nothing."']);
  });
});

it('two runs that ask the same at once pay once', async () => {
  await Promise.all([lab.run({ maxAttempts: 1 }), lab.run({ maxAttempts: 2 })]);
  expect(lab.calls()).toHaveLength(5);
});

it("a reply that was first asked with no price counts at the later run's", async () => {
  await lab.run();
  const { run, log } = await engine.openRun((await lab.run({ price: PRICE })).id);
  expect([run.spend.billed, firstCostOf(run, log)]).toEqual([0, expect.closeTo(5 * 0.0011, 10)]);
});

it('a run that an older tab saves keeps its news', async () => {
  const {
    setup: { blind: _blind, news: _news, ...setup },
    ...run
  } = await parentRun();
  await db.runs.put({ ...run, setup });
  expect((await engine.getRun(run.id)).setup).toMatchObject({ blind: false, news: true });
});

it('a bad fork names its cause and saves nothing', async () => {
  const { id } = await parentRun();
  const scripted = await lab.run({}, { agent: { kind: 'buy-and-hold' } });
  lab.standIn.answer = () => '{"investment_decision": "hold", "summary_reason": "Flat."}';
  const investor = await lab.run({ options: { warmUpBars: 0 } }, { benchmark: 'investorbench' });
  for (const [args, cause] of [
    [[id, 5, {}], 'steps 0 to 4, not at 5'],
    [[id, 1.5, {}], 'not at 1.5'],
    [[id, 1, { prompt: '{{ cahs }}' }], 'no variable "cahs"'],
    [[id, 1, { promt: 'x' }], 'promt'],
    [[id, 1, { model: 'large', spendCap: 1 }], 'needs the price of large'],
    [[scripted.id, 1, { prompt: 'x' }], 'no prompt or model'],
    [[investor.id, 1, { prompts: { query: { user: 'x' } } }], '"Memory query" is read once'],
    [[investor.id, 4, { prompt: 'x' }], 'No decision falls on this step or a later one'],
    [['gone', 0, {}], 'no run "gone"'],
  ])
    await expect(fork(...args)).rejects.toThrow(cause);
  expect(await engine.runs()).toHaveLength(3);
});
