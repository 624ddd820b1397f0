import { expect, it } from 'vitest';
import { checkSpec, resolveSpec } from '../../../run/resolve';
import { marketOf } from '../../../testing/markets';
import { differences } from './differences';

const market = marketOf({ A: [1, 2, 3], B: [1, 2, 3] });
const runOf = (spec, record = {}) => ({
  setup: resolveSpec(checkSpec({ dataset: 'test', agent: { kind: 'person' }, ...spec }), market),
  datasetHash: market.hash,
  stepsDone: 2,
  ...record,
});

it.each([
  [{ agent: { kind: 'random' }, symbols: ['B', 'A'], repeat: 3 }, { stepsDone: 3 }, []],
  [{ costs: 'none', cash: 5, rules: { shorting: true } }, {}, ['starting cash', 'rules', 'costs']],
  [{ start: '2020-01-02', end: '2020-01-02' }, { stepsDone: 1 }, ['dates']],
  [{}, { stepsDone: 1, datasetHash: 'other' }, ['market', 'length (1 step)']],
])('names how a run with %j and %j differs', (spec, record, names) => {
  expect(differences(runOf({}), runOf(spec, record))).toEqual(names);
});
