import type { Series } from './dataset';
import { countBefore } from './time';

/**
 * An index at the close of each of `times`, as a multiple of where it starts: at the first price that an agent
 * could trade or, as papers often have it, at the close before (else the first close). Empty unless it
 * covers all of `times`.
 */
export function indexGrowth(index: Series, times: Float64Array, from: 'open' | 'close'): number[] {
  const first = countBefore(index.time, times[0]);
  const base = from === 'open' ? index.open[first] : index.close[Math.max(0, first - 1)];
  if (!base || index.time[0] > times[0] || index.time[index.time.length - 1] < times[times.length - 1])
    return [];
  return Array.from(times, (time) => {
    const last = countBefore(index.time, time + 1) - 1;
    return last < first ? 1 : index.close[last] / base;
  });
}
