import 'fake-indexeddb/auto';
import { afterAll, expect, it } from 'vitest';
import { startStandIn } from '../../e2e/stand-in/server';
import { makeConnection } from '../models/connection';
import { db } from '../storage/database';
import { marketOf } from '../testing/markets';
import { checkRunFile } from './class-check';
import { engine } from './engine';

const standIn = await startStandIn();
afterAll(() => standIn.close());
standIn.answer = () => '10';
const connection = makeConnection({ id: 'local', provider: 'openai-compatible', baseUrl: standIn.url });
await db.datasets.put(marketOf({ X: [10, 12, 15] }));

const code = `async function decide(now) {
  const quantity = hasModel ? Number(await ask('How many? ' + Math.random()).catch(() => 1)) : 10;
  return now.step === 0 ? { action: 'buy', symbol: 'X', quantity } : [];
}`;
const create = (agent, more = {}) =>
  engine.create({ dataset: 'test', cash: 1000, costs: 'none', agent, ...more }, connection);
const drive = (id, options = {}) => engine.drive(id, { connection, ...options }, () => {});

async function expectVerified(id) {
  const text = await (await engine.exportRun(id)).text();
  // Ten shares from 10 to 15 make 50.
  expect(await checkRunFile(new Blob([text]))).toMatchObject({
    outcome: 'verified',
    figures: { totalReturn: expect.closeTo(0.05), failedSteps: 0 },
  });
  const swapped = text.replace('now.step === 0', 'now.step === 1');
  expect((await checkRunFile(new Blob([swapped]))).outcome).toBe('accounts');
}

it('code pauses at its cap, pays once for each reply, and passes the class check', async () => {
  const agent = { kind: 'llm', connection: 'local', model: 'm', price: { input: 1, output: 1 }, code };
  const { id } = await create(agent, { spendCap: 0 });
  expect(await drive(id)).toMatchObject({ status: 'paused', stepsDone: 0 });
  await drive(id, { spendCap: 1, decisions: 2 });
  expect(await drive(id)).toMatchObject({ status: 'finished' });
  expect(standIn.calls).toHaveLength(3);
  await expectVerified(id);
});

it('code with no model passes it too, and code with a syntax error makes no run', async () => {
  const { id } = await create({ kind: 'own', code });
  await drive(id);
  await expectVerified(id);
  const before = (await engine.runs()).length;
  await expect(create({ kind: 'own', code: `${code} }` })).rejects.toThrow(/SyntaxError.*line 4/);
  expect(await engine.runs()).toHaveLength(before);
});
