import { verdictOf } from '../../../benchmarks/livemace/rules/score';
import type { RunEvent } from '../../../run/events';

/** In rising order of what a tick shows when it stands for several. */
const MARKS = [
  'ahead',
  'idle',
  'decided',
  'warm-up',
  'traded',
  'event',
  'corrected',
  'missed',
  'failed',
] as const;
export type Mark = (typeof MARKS)[number];

const RANKS = Object.fromEntries(MARKS.map((mark, rank) => [mark, rank]));

function markOf(event: RunEvent): Mark {
  if (event.type === 'fill' || event.type === 'order') return 'traded';
  if (event.type === 'decision') return event.outcome === 'failed' ? 'failed' : 'decided';
  if (event.type === 'missed') return 'missed';
  if (event.type === 'note' && event.kind === 'anomaly') return 'corrected';
  if (event.type === 'tool' && event.outcome === 'invalid') return 'corrected';
  if (event.type === 'recall' && event.nextMove !== undefined) return 'warm-up';
  if (event.type === 'audit' && verdictOf(event).broken.length > 0) return 'corrected';
  if (event.type === 'liquidation') return 'failed';
  if (event.type === 'timeout' || event.type === 'breaker') return 'corrected';
  if (event.type === 'rejected' || (event.type === 'attempt' && event.error)) return 'corrected';
  if (
    ['split', 'outage', 'delisting'].includes(event.type) ||
    (event.type === 'dividend' && event.cash !== 0)
  )
    return 'event';
  return 'idle';
}

/** One mark for each of `ticks` equal spans of the run. */
export function marksOf(events: RunEvent[], stepsDone: number, totalSteps: number, ticks: number): Mark[] {
  const marks = Array.from(
    { length: ticks },
    (_, tick): Mark => ((tick * totalSteps) / ticks <= stepsDone - 1 ? 'idle' : 'ahead'),
  );
  for (const event of events) {
    const tick = Math.floor((event.step * ticks) / totalSteps);
    const mark = markOf(event);
    if (RANKS[mark] > RANKS[marks[tick]]) marks[tick] = mark;
  }
  return marks;
}

/** The nearest step in `direction` with a trade, a market event, an error or a finding. */
export function nextNotableStep(
  events: RunEvent[],
  flagged: number[],
  step: number,
  direction: 1 | -1,
): number | undefined {
  const notable = (event: RunEvent): boolean =>
    direction * (event.step - step) > 0 && RANKS[markOf(event)] >= RANKS.traded;
  const event = direction > 0 ? events.find(notable) : events.findLast(notable);
  return [...flagged, event?.step ?? step]
    .filter((other) => direction * (other - step) > 0)
    .sort((a, b) => direction * (a - b))[0];
}
