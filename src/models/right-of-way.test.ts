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

test('however many make no further call, nobody waits over 60 ms', async () => {
  const { through } = arrive(32);
  await vi.advanceTimersByTimeAsync(59);
  expect(through).toEqual([0]);
  await vi.advanceTimersByTimeAsync(1);
  expect(through).toHaveLength(32);
});
