import 'fake-indexeddb/auto';
import { beforeAll, expect, it } from 'vitest';
import { saveDataset } from '../storage/datasets';
import { marketOf } from '../testing/markets';
import { engine } from './engine';

beforeAll(() => saveDataset(marketOf({ X: [[10, 99, 1, 11], 12, 13, 14] })));

const begin = async () =>
  (await engine.create({ dataset: 'test', cash: 100, costs: 'none', agent: { kind: 'person' } })).id;
const order = (action, quantity) => ({ action, symbol: 'X', quantity });
async function decide(id, orders, bars = 1) {
  await engine.handIn(id, orders, bars);
  return engine.drive(id, {}, () => {});
}

it('a person sees the open alone, and trades step by step to the end', async () => {
  const id = await begin();
  expect(await engine.drive(id, {}, () => {})).toMatchObject({ status: 'paused', stepsDone: 0 });
  const turn = await engine.nextTurn(id);
  expect(turn.quotes).toMatchObject([{ price: 10, affordable: 10, bars: [] }]);
  expect(await decide(id, [order('buy', 10)], 2)).toMatchObject({ status: 'paused', stepsDone: 2 });
  expect((await engine.nextTurn(id)).account).toContain('bought 10 X at 10.00');
  expect(await decide(id, [order('sell', 10)], 99)).toMatchObject({ status: 'finished', stepsDone: 4 });
  expect((await engine.result(id)).finalCash).toBe(130);
  await expect(decide(id, [])).rejects.toThrow('This run has finished.');

  const copy = await engine.importRun(await engine.exportRun(id));
  expect((await engine.result(copy.id)).finalCash).toBe(130);
  expect((await engine.baselines(id))['buy-and-hold'].totalReturn).toBe(0.4);
});

it('a mistake on the ticket is named, and costs no step', async () => {
  const id = await begin();
  await expect(decide(id, [order('buy', 1), order('buy', 10)])).rejects.toThrow(/enough for 9/);
  await expect(decide(id, [order('buy', -1)])).rejects.toThrow(/quantity/);
  expect(await engine.drive(id, {}, () => {})).toMatchObject({ stepsDone: 0 });
});

it('waiting stops at a liquidation', async () => {
  await saveDataset(marketOf({ X: [100, 100, 50, 50, 50] }, {}, { id: 'fall' }));
  const { id } = await engine.create({
    dataset: 'fall',
    cash: 1000,
    venue: 'crypto-margin',
    agent: { kind: 'person' },
  });
  expect(await decide(id, [order('buy', 20)], 99)).toMatchObject({ status: 'paused', stepsDone: 3 });
});
