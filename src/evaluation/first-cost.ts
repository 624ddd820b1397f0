import { callsIn } from '../run/events';
import type { Log } from '../run/log';
import type { RunRecord } from '../run/record';

/** What the run would cost with no tape to draw on. The bill also covers embeddings, which the log leaves out. */
export function firstCostOf({ setup, spend }: RunRecord, log: Log): number | null {
  const replies = callsIn(log.events).map(({ reply }) => reply);
  const unpriced = spend.unpricedCalls > 0 || replies.some(({ dollars }) => dollars === null);
  if (unpriced || setup.agent.kind === 'recording') return null;
  const total = (some: typeof replies): number => some.reduce((sum, { dollars }) => sum + (dollars ?? 0), 0);
  return Math.max(total(replies), spend.billed + total(replies.filter(({ reused }) => reused)));
}
