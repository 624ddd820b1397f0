import { expect, it } from 'vitest';
import { withTypeComment } from './type-comment';

it.each([
  ['async function decide(now) {}', 'now'],
  ['function decide({ cash }) {}', 'now'],
  ['const decide = async (seen) => [];', 'seen'],
])('types the parameter of %s, once', (code, name) => {
  const typed = `// Mine.\n/** @param {Observation} ${name} */\n${code}`;
  expect(withTypeComment(`// Mine.\n${code}`)).toBe(typed);
  expect(withTypeComment(typed)).toBe(typed);
});

it('leaves code that takes no observation', () => {
  expect(withTypeComment('function decide() {}')).toBe('function decide() {}');
});
