import { expect, it } from 'vitest';
import { readRules } from '../../benchmarks/livemace/rules/text';

it.each([
  [{ check: 'cash', max: 15 }, 'max: Too big: write a fraction from 0 to 1, such as 0.15 for 15%'],
  [{ check: 'leverage', max: 0 }, 'max: Too small: it must be above 0'],
  [{ check: 'leverage', max: 2000 }, 'max: Too big: the most is 1000'],
  [{ check: 'leverage', max: '5' }, 'max: Write a number, without quotes'],
  [{ check: 'leverage' }, 'max: Missing: this check needs it'],
  [{ check: 'barred', symbols: 'ETH' }, 'symbols: Write a list, such as ["one", "two"]'],
])('says how to mend %j', (rule, message) => {
  const text = JSON.stringify({ version: 1, rules: [{ id: 'A', level: 'R1', ...rule }] });
  expect(readRules(text).faults[0].message).toBe(`A, ${message}`);
});
