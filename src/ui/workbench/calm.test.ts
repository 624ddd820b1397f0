import { afterEach, expect, test, vi } from 'vitest';
import { untilCalm } from './calm';
import { selectStep } from './selection';

afterEach(() => vi.useRealTimers());

test('work waits for as long as steps are scrubbed, and then goes on', async () => {
  vi.useFakeTimers();
  await untilCalm();
  selectStep(0, 100);
  const goOn = vi.fn();
  void untilCalm().then(goOn);
  for (let step = 1; step <= 20; step++) {
    await vi.advanceTimersByTimeAsync(100);
    selectStep(step, 100);
  }
  expect(goOn).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(400);
  expect(goOn).toHaveBeenCalled();
});
