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
