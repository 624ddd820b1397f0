import Dexie from 'dexie';
import { isRecordingId } from '../benchmarks/recordings';
import type { Trajectory } from '../findings/finding';
import { CauseCheck } from '../findings/invented-cause';
import type { Message } from '../models/reply';
import type { Attempt } from '../run/events';
import { emptyLog, endOf, joinLogs } from '../run/log';
import type { RunRecord } from '../run/record';
import { db } from '../storage/database';
import { getRun } from '../storage/runs';
import { playRecording } from './recordings';

export interface ReviewedRun extends Trajectory {
  causes: CauseCheck;
}

/** The messages of an attempt's request that are not in `known`, which then has them. The agent's own are left out. */
export async function newlyGiven(
  runId: string,
  { step, index }: Attempt,
  known: Set<string>,
): Promise<Pick<Message, 'role' | 'content'>[]> {
  const entry = await db.tape.get([runId, step, index]);
  const fresh = entry?.messages.filter(({ role, text }) => role !== 'assistant' && !known.has(text)) ?? [];
  const rows = await db.texts.bulkGet(fresh.map(({ text }) => [runId, text]));
  if (!entry || rows.includes(undefined))
    throw new Error(`The request of step ${step + 1} is not on the run's tape.`);
  for (const { text } of fresh) known.add(text);
  return fresh.map(({ role }, place) => ({ role, content: rows[place]?.text ?? '' }));
}

/** A run as far as it has been read. Each step and each text is read once, however often it is asked about. */
class Reader {
  readonly causes = new CauseCheck();
  readonly #known = new Set<string>();
  log = emptyLog();

  constructor(readonly run: RunRecord) {}

  async catchUp(): Promise<void> {
    const { id } = this.run;
    const pieces = await db.logs
      .where(':id')
      .between([id, endOf(this.log)], [id, Dexie.maxKey])
      .toArray();
    if (pieces.length === 0) return;
    this.log = joinLogs([this.log, ...pieces]);
    for (const event of pieces.flatMap(({ events }) => events)) {
      if (this.causes.isSpent) return;
      if (event.type === 'attempt') this.causes.hear(event, await newlyGiven(id, event, this.#known));
      else this.causes.notice(event);
    }
  }
}

async function advance(id: string, last: Reader | undefined): Promise<Reader> {
  if (isRecordingId(id)) {
    if (last?.run.id === id) return last;
    const { run, log } = await playRecording(id);
    return Object.assign(new Reader(run), { log });
  }
  const run = await getRun(id);
  // A deleted run's id can come back with an imported file.
  const isSame =
    last?.run.id === id &&
    last.run.createdAt === run.createdAt &&
    last.run.imported === run.imported &&
    endOf(last.log) <= run.stepsDone;
  const reader = isSame ? last : new Reader(run);
  await reader.catchUp();
  return reader;
}

/** Only the run that was asked about last is kept. */
let latest: Promise<Reader | undefined> = Promise.resolve(undefined);

export async function reviewedRun(id: string): Promise<ReviewedRun> {
  const reading = latest.then((last) => advance(id, last));
  latest = reading.catch(() => undefined);
  const { run, log, causes } = await reading;
  return { setup: run.setup, log, causes };
}
