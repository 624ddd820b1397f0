import { expect, it } from 'vitest';
import { lookUpCutoff } from '../models/cutoff-list';
import { exposureOf } from './cutoff';

it.each([
  ['2024-06-30', 'before'],
  ['2024-06', 'before'],
  ['2024-06-29', 'across'],
  ['2024-03-15', 'across'],
  ['2024-03', 'across'],
  ['2024-03-14', 'after'],
  ['2024-02', 'after'],
])('places a window against a cut-off of %s', (date, exposure) => {
  expect(exposureOf({ start: '2024-03-15', end: '2024-06-30' }, 'real', { date })).toBe(exposure);
});

it('needs no cut-off for a generated market, and assumes none for another', () => {
  const window = { start: '2000-01-03', end: '2000-02-01' };
  expect(exposureOf(window, 'generated', { date: '2024-01' })).toBe('generated');
  expect(exposureOf(window, 'imported', undefined)).toBe('unknown');
});

it('finds a model in the bundled list under its usual spellings, and guesses at no other', async () => {
  const names = {
    'gpt-4o': '2023-09',
    'openai/GPT-4o': '2023-09',
    'anthropic/claude-3.5-haiku': '2024-07-31',
    'gpt-4o-next': null,
    'gpt-5-chat-latest': null,
    'deepseek/deepseek-chat': null,
  };
  expect(await Promise.all(Object.keys(names).map(lookUpCutoff))).toEqual(Object.values(names));
});
