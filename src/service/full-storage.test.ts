import 'fake-indexeddb/auto';
import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { db } from '../storage/database';
import { saveHeldWrites } from '../storage/held-writes';
import { llm, order, withLiveMarket } from '../testing/forward';
import { marketOf } from '../testing/markets';
import { engine } from './engine';
import { sideModel } from './side-model';

const live = withLiveMarket();
const FULL = expect.stringContaining('storage is full');
const BUY = { text: '{"action": "buy", "symbol": "X", "quantity": 10}', usage: { input: 1000, output: 100 } };
const price = { input: 1, output: 2 };

/** The tables that take no more rows. */
let full;

beforeEach(async () => {
  full = /^$/;
  for (const method of ['add', 'put']) {
    const write = IDBObjectStore.prototype[method];
    vi.spyOn(IDBObjectStore.prototype, method).mockImplementation(function (...args) {
      if (full.test(this.name)) throw new DOMException('', 'QuotaExceededError');
      return write.apply(this, args);
    });
  }
  await db.datasets.put(marketOf({ X: [10, 11, 12, 13] }));
});
afterEach(() => vi.restoreAllMocks());

const fillAt = (call, tables, reply = BUY) => {
  live.standIn.answer = ({ number }) => {
    if (number === call) full = tables;
    return reply;
  };
};
const drive = (id) => engine.drive(id, { connection: live.connections[0] }, () => {});
const create = async () =>
  (
    await engine.create(
      { dataset: 'test', costs: 'none', cash: 1000, agent: llm({}, { price }).agent },
      live.connections[0],
    )
  ).id;

it.each([
  ['the reply', /^tape$/],
  ['the log', /^logs$/],
  ['anything', /./],
])('pauses a run when there is no room for %s, and pays for each reply once', async (_, tables) => {
  fillAt(1, tables);
  const id = await create();
  expect(await drive(id)).toMatchObject({ status: 'paused', message: FULL, halted: true });
  expect(await engine.runs()).toMatchObject([{ status: 'paused', message: FULL }]);
  expect(await engine.result(id)).toMatchObject({ status: 'paused', message: FULL, stepsDone: 1 });
  expect(await drive(id)).toMatchObject({ status: 'paused', message: FULL });
  expect(live.standIn.calls).toHaveLength(2);

  full = /^$/;
  const { status, equity, spend } = await drive(id);
  // Ten shares each at 10, 11, 12 and 13, all worth 13 at the end; four replies at $0.0012.
  expect([status, equity, live.standIn.calls.length]).toEqual(['finished', 106_000, 4]);
  expect(spend).toMatchObject({ billed: expect.closeTo(0.0048, 9), unconfirmed: 0 });
});

it('names the cause when there is room for the pause but not yet for the reply', async () => {
  fillAt(1, /./);
  const id = await create();
  await drive(id);
  full = /^tape$/;
  expect(await engine.runs()).toMatchObject([{ status: 'paused', message: FULL }]);
  full = /^$/;
  expect(await drive(id)).toMatchObject({ status: 'finished' });
});

it('lets a run be deleted while its reply is held, and leaves nothing of it', async () => {
  fillAt(0, /./);
  const id = await create();
  await drive(id);
  await engine.remove(id);
  full = /^$/;
  await saveHeldWrites();
  for (const table of [db.runs, db.logs, db.tape, db.texts]) expect(await table.count()).toBe(0);
});

it("holds a judge's reply too", async () => {
  fillAt(0, /./);
  const agent = {
    ...llm({}, { price }).agent,
    temperature: null,
    reasoningEffort: 'default',
    maxOutputTokens: 99,
  };
  const job = { agent, connection: live.connections[0], scope: 1, owner: 'job', cap: null };
  const call = { step: 0, index: 0, time: 0, messages: [{ role: 'user', content: 'Well?' }] };
  const ask = () => sideModel({ ...job, stop: new AbortController().signal }).ask(call);
  await expect(ask()).rejects.toThrow('storage is full');
  await expect(ask()).rejects.toThrow('storage is full');
  full = /^$/;
  expect((await ask()).text).toBe(BUY.text);
  expect(live.standIn.calls).toHaveLength(1);
});

it('pauses a forward test, whose round goes on with the reply that it had paid for', async () => {
  fillAt(0, /^tape$/, order());
  await live.start({ agents: [llm()] });
  await live.see(() =>
    expect(IDBObjectStore.prototype.add.mock.results.map(({ type }) => type)).toContain('throw'),
  );
  full = /^$/;
  await live.driving;
  expect((await live.view()).test).toMatchObject({ status: 'paused', message: FULL });
  await live.resume();
  await live.reach(1);
  expect(await live.events('fill')).toMatchObject([{ step: 0, quantity: 3 }]);
  expect(live.standIn.calls).toHaveLength(1);
});
