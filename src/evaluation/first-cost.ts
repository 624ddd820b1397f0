import { billOf } from '../models/bill';
import { callsIn } from '../run/events';
import type { Log } from '../run/log';
import type { RunRecord } from '../run/record';
import { voiceAt } from '../run/voices';

/** What the run would cost with no tape to draw on. The bill also covers embeddings, which the log leaves out. */
export function firstCostOf({ setup: { agent }, spend }: RunRecord, log: Log): number | null {
  if (spend.unpricedCalls > 0 || agent.kind === 'recording') return null;
  let [all, reused] = [0, 0];
  for (const { step, reply } of callsIn(log.events)) {
    // A reply may come from a run that had no price yet.
    const price = agent.kind === 'llm' ? voiceAt(agent, step).price : null;
    const dollars = reply.dollars ?? (price && billOf(reply.usage, price));
    if (dollars === null) return null;
    all += dollars;
    if (reply.reused) reused += dollars;
  }
  return Math.max(all, spend.billed + reused);
}
