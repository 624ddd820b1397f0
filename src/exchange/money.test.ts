import { expect, it } from 'vitest';
import { addUpValues } from './money';

function valuesOf(quantities, prices) {
  const into = { long: 1, short: 1 };
  addUpValues(Float64Array.from(quantities), prices, 100, into);
  return into;
}

it('rounds each position to a cent, halves away from zero', () => {
  expect(valuesOf([1, 1, -1], [100.335, 0.005, 100.335])).toEqual({ long: 10_034 + 1, short: 10_034 });
});

it('needs no price for a symbol that is not held', () => {
  expect(valuesOf([0], [Number.NaN])).toEqual({ long: 0, short: 0 });
});

it('never values a held position with no price at zero', () => {
  expect(valuesOf([1, -1], [Number.NaN, Number.NaN])).toEqual({ long: Number.NaN, short: Number.NaN });
});
