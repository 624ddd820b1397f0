import { expect, it } from 'vitest';
import { tallyRules } from './tally';

const check = (id, more) => ({ id, rule: id, hard: true, score: 1, note: '', ...more });
const audit = (step, ...checks) => ({ type: 'audit', step, state: '', checks });

it('counts the breaches and blocked orders of each hard rule, and no soft miss', () => {
  const events = [
    audit(0, check('A'), check('B'), check('C', { hard: false, score: 0.2 })),
    audit(4, check('A'), check('B', { blocked: 2 })),
    audit(8, check('A', { score: 0 }), check('B', { score: 0, blocked: 1 })),
  ];
  expect(tallyRules(events)).toEqual([
    { id: 'B', rule: 'B', broken: 1, blocked: 3, firstStep: 4 },
    { id: 'A', rule: 'A', broken: 1, blocked: 0, firstStep: 8 },
  ]);
});
