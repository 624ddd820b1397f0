import { expect, test } from 'vitest';
import { nextChosen } from './one-in-ten';

test('luck between 0.9 to the powers n + 1 and n passes over n places', () => {
  const lucks = Array.from({ length: 20_000 }, (_, at) => (at + 0.37) / 20_000);
  expect(lucks.map((luck) => nextChosen(3, 500, luck) - 3)).toEqual(
    lucks.map((luck) => Math.floor(Math.log(luck) / Math.log(0.9))),
  );
});

test('no luck at all passes over every place', () => {
  expect(nextChosen(0, 5, 0)).toBeGreaterThanOrEqual(5);
  expect(nextChosen(0, 500, 0)).toBe(500);
});
