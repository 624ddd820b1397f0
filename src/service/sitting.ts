import type { Judge, JudgeProgress } from '../judge/judge';
import type { Connection } from '../models/connection';
import { type Call, type Message, Pause, type Reply } from '../models/reply';
import { chatFilingOf } from '../models/taped-model';
import { dollars } from '../text';
import { type SideModel, savedAnswer, sideModel } from './side-model';

/** One request to a judge, and what to do with its reply. */
export interface Hearing {
  messages: Message[];
  record(reply: Reply): Promise<void>;
}

interface Sitting {
  /** Several runs share the one cap. */
  runId: string | string[];
  judge: Judge;
  connection: Connection | undefined;
  hearings(runId: string): Promise<Hearing[]>;
  report(progress: JudgeProgress): void;
}

const sittings = new Map<string, AbortController>();

const SCOPE = 'judge';
const callOf = (messages: Message[], index: number): Call => ({
  step: 0,
  time: 0,
  index,
  role: 'judge',
  messages,
});

/** Those that would reach the judge: it has no saved answer to them, and equal ones are asked once. */
export async function unanswered<Request extends { runId: string; messages: Message[] }>(
  requests: Request[],
  judge: Judge,
  connection: Connection | undefined,
): Promise<Request[]> {
  const fresh = new Map<string, Request>();
  for (const request of requests) {
    const { key, endpoint } = chatFilingOf(
      { scope: SCOPE, agent: judge, connection },
      callOf(request.messages, 0),
    );
    if (!endpoint || !(await savedAnswer(request.runId, key, endpoint))) fresh.set(key, request);
  }
  return [...fresh.values()];
}

/** Puts questions about runs to a judge, one at a time and within its cap. A run has one sitting at a time. */
export async function sit({ runId, judge, connection, hearings, report }: Sitting): Promise<JudgeProgress> {
  const ids = [runId].flat();
  if (ids.some((id) => sittings.has(id)))
    throw new Error('A judge is already reading this run. Stop it first.');
  const stop = new AbortController();
  const models: SideModel[] = [];
  const spent = (): number =>
    models.reduce((sum, { spend }) => sum + spend().billed + spend().unconfirmed, 0);
  let [done, total, before] = [0, 0, 0];
  /** Each run owns its answers, and gets what the runs before it left of the cap. */
  const turnTo = (owner: string): SideModel => {
    before = spent();
    const cap = judge.cap === null ? null : Math.max(0, judge.cap - before);
    models.push(sideModel({ owner, agent: judge, connection, cap, scope: SCOPE, stop: stop.signal }));
    return models[models.length - 1];
  };
  const progress = (): JudgeProgress => ({
    done,
    total,
    dollars: models.some(({ spend }) => spend().unpricedCalls > 0) ? null : spent(),
  });
  const first = turnTo(ids[0]);
  for (const id of ids) sittings.set(id, stop);
  try {
    const all: Hearing[][] = [];
    for (const id of ids) all.push(await hearings(id));
    total = all.flat().length;
    for (const [place, own] of all.entries()) {
      const { ask } = place === 0 ? first : turnTo(ids[place]);
      for (const { messages, record } of own) {
        if (stop.signal.aborted) throw new Pause();
        report(progress());
        await record(await ask(callOf(messages, done)));
        done++;
      }
    }
    return progress();
  } catch (error) {
    if (!(error instanceof Pause)) throw error;
    const taken = error.message && before > 0 && judge.cap !== null;
    const earlier = taken ? ` Earlier runs had taken ${dollars(before, 4)} of the cap.` : '';
    return { ...progress(), message: (error.message || 'Stopped.') + earlier };
  } finally {
    for (const id of ids) sittings.delete(id);
  }
}

export function stopSitting(runId: string): void {
  sittings.get(runId)?.abort();
}
