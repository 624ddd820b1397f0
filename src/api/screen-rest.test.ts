import { afterEach, expect, test, vi } from 'vitest';
import { restAfterDrawing } from './screen-rest';

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('a screen rests only after slow drawing, and never for over half a second', () => {
  vi.useFakeTimers();
  const restAfter = (drawingMs) => {
    vi.stubGlobal('requestAnimationFrame', (paint) => setTimeout(paint, drawingMs));
    restAfterDrawing();
    vi.runAllTimers();
    return restAfterDrawing();
  };
  expect(restAfter(16)).toBe(0);
  expect(restAfter(40)).toBeGreaterThan(40);
  expect(restAfter(60_000)).toBe(500);
  expect(restAfter(16)).toBe(0);
});
