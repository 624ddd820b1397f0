import { useEffect, useRef, useState } from 'react';
import { sleep } from '../../models/retry';
import { useSelection } from './selection';

/** Steps that are selected closer together than this are being scrubbed or played. */
const CALM_MS = 200;

let movedAt = -Infinity;
useSelection.subscribe((now, before) => {
  if (now.step !== before.step) movedAt = performance.now();
});

/** Resolves once the selected step is at rest. */
export async function untilCalm(): Promise<void> {
  while (performance.now() - movedAt < CALM_MS) await sleep(CALM_MS);
}

/** Follows a single change at once, and skips to the last of a quick series. */
export function useSettled<T>(value: T): T {
  const [settled, setSettled] = useState(value);
  const changedAt = useRef(-Infinity);
  useEffect(() => {
    const isQuick = performance.now() - changedAt.current < CALM_MS;
    changedAt.current = performance.now();
    if (!isQuick) return setSettled(value);
    const timer = setTimeout(() => setSettled(value), CALM_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
