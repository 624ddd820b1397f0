import type { Judge, JudgeProgress } from '../judge/judge';
import type { Connection } from '../models/connection';
import { type Message, Pause, type Reply } from '../models/reply';
import { sideModel } from './side-model';

/** One request to a judge, and what to do with its reply. */
export interface Hearing {
  messages: Message[];
  record(reply: Reply): Promise<void>;
}

interface Sitting {
  runId: string;
  judge: Judge;
  connection: Connection | undefined;
  hearings(): Promise<Hearing[]>;
  report(progress: JudgeProgress): void;
}

const sittings = new Map<string, AbortController>();

/** Puts questions about a run to a judge, one at a time and within its cap. A run has one sitting at a time. */
export async function sit({ runId, judge, connection, hearings, report }: Sitting): Promise<JudgeProgress> {
  if (sittings.has(runId)) throw new Error('A judge is already reading this run. Stop it first.');
  const stop = new AbortController();
  const { ask, spend } = sideModel({
    owner: runId,
    agent: judge,
    connection,
    cap: judge.cap,
    scope: 'judge',
    stop: stop.signal,
  });
  sittings.set(runId, stop);
  let [done, total] = [0, 0];
  const progress = (): JudgeProgress => {
    const { billed, unconfirmed, unpricedCalls } = spend();
    return { done, total, dollars: unpricedCalls > 0 ? null : billed + unconfirmed };
  };
  try {
    const all = await hearings();
    total = all.length;
    for (const { messages, record } of all) {
      if (stop.signal.aborted) throw new Pause();
      report(progress());
      await record(await ask({ step: 0, time: 0, index: done, role: 'judge', messages }));
      done++;
    }
    return progress();
  } catch (error) {
    if (!(error instanceof Pause)) throw error;
    return { ...progress(), message: error.message || 'Stopped.' };
  } finally {
    sittings.delete(runId);
  }
}

export function stopSitting(runId: string): void {
  sittings.get(runId)?.abort();
}
