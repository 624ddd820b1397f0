import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RightOfWay } from './right-of-way';

beforeEach(() => vi.useFakeTimers());
afterEach(async () => {
  await vi.runAllTimersAsync();
  vi.useRealTimers();
});

function arrive(count) {
  const through = [];
  const ways = Array.from({ length: count }, () => new RightOfWay());
  for (const [place, way] of ways.entries()) void way.take().then(() => through.push(place));
  return { ways, through };
}

test('runs that are answered together go on one by one, each once the last has made its next call', async () => {
  const { ways, through } = arrive(3);
  await vi.advanceTimersByTimeAsync(0);
  expect(through).toEqual([0]);
  ways[0].give();
  await vi.advanceTimersByTimeAsync(0);
  expect(through).toEqual([0, 1]);
});

test('a run that makes no further call holds the next up for 40 ms', async () => {
  const { through } = arrive(2);
  await vi.advanceTimersByTimeAsync(39);
  expect(through).toEqual([0]);
  await vi.advanceTimersByTimeAsync(1);
  expect(through).toEqual([0, 1]);
});
