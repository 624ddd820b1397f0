import { expect, it } from 'vitest';
import { roundsBehind } from './rounds-behind';

it('works a combined score out for each step, the worst first and the incomplete last', () => {
  const marks = (values) => values.map((value, step) => ({ step, value, judge: 'a', mark: { place: 0 } }));
  const rounds = roundsBehind({ evidence: { RC: marks([8, 2, 1]), CH: marks([6, 4]) } }, 'RAS');
  expect(rounds.map(({ step, value, sources }) => [step, value, sources.length])).toEqual([
    [1, 0.3, 1],
    [0, 0.7, 1],
    [2, null, 1],
  ]);
});
