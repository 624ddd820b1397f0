import Dexie, { type Collection, type Table } from 'dexie';
import { startingMoney } from '../evaluation/scoring';
import { addToTally, emptyTally } from '../evaluation/tally';
import type { Dataset } from '../market/dataset';
import { hashesOf, type RecordedCall, type TapeEntry, type Texts, unpackCall } from '../models/tape';
import type { TapeStore } from '../models/taped-model';
import { emptyLog, joinLogs, type Log } from '../run/log';
import type { RunRecord } from '../run/record';
import { db } from './database';
import { addDataset } from './datasets';

export interface SavedRun {
  run: RunRecord;
  log: Log;
  /** Its last step is a forward test's bar that is still open. */
  open?: boolean;
}

export interface WholeRun extends SavedRun {
  tape: TapeEntry[];
  texts: Texts;
}

const RUN_TABLES = ['runs', 'logs', 'tape', 'texts'];

function rowsOf<Row, Key>(table: Table<Row, Key>, runId: string): Collection<Row, Key> {
  return table.where(':id').between([runId], [runId, Dexie.maxKey]);
}

function putTexts(runId: string, texts: Texts): Promise<unknown> {
  return db.texts.bulkPut(Object.entries(texts).map(([hash, text]) => ({ runId, hash, text })));
}

async function textsOf(entry: TapeEntry & { runId: string }): Promise<Texts> {
  const rows = await db.texts.bulkGet(hashesOf(entry).map((hash) => [entry.runId, hash]));
  return Object.fromEntries(rows.flatMap((row) => (row ? [[row.hash, row.text]] : [])));
}

export function newRunId(): string {
  return Array.from(crypto.getRandomValues(new Uint8Array(8)), (byte) =>
    byte.toString(16).padStart(2, '0'),
  ).join('');
}

export function listRuns(): Promise<RunRecord[]> {
  return db.runs.orderBy('createdAt').reverse().toArray();
}

export async function getRun(id: string): Promise<RunRecord> {
  const run = typeof id === 'string' ? await db.runs.get(id) : undefined;
  if (!run) throw new Error(`There is no run "${id}" in this browser.`);
  return run;
}

export async function addRun(run: RunRecord): Promise<void> {
  await db.runs.add(run);
}

/** One read and one write, since a model's run waits for this at every call. An undefined field is removed. */
async function putChanged(run: RunRecord, changes: Partial<RunRecord>): Promise<RunRecord> {
  const fields = Object.entries({ ...run, ...changes }).filter(([, value]) => value !== undefined);
  const changed = Object.fromEntries(fields) as RunRecord;
  // No explicit commit: with storage full, Chromium can then leave the write unanswered.
  await db.runs.put(changed);
  return changed;
}

export function updateRun(id: string, changes: Partial<RunRecord>): Promise<RunRecord> {
  return db.transaction('rw', db.runs, async () => putChanged(await getRun(id), changes));
}

export function appendLog(id: string, piece: Log, changes: Partial<RunRecord>): Promise<RunRecord> {
  return db.transaction('rw', db.runs, db.logs, async () => {
    const [run] = await Promise.all([
      getRun(id),
      piece.time.length > 0 && db.logs.add({ ...piece, runId: id }),
    ]);
    return putChanged(run, { ...changes, tally: addToTally(run.tally, piece) });
  });
}

/** With `first`, the log holds only the pieces from that step on. */
export function readRun(id: string, first = 0): Promise<SavedRun> {
  return db.transaction('r', db.runs, db.logs, async () => ({
    run: await getRun(id),
    log: joinLogs([
      emptyLog(first),
      ...(await db.logs.where(':id').between([id, first], [id, Dexie.maxKey]).toArray()),
    ]),
  }));
}

export function readWholeRun(id: string): Promise<WholeRun> {
  return db.transaction('r', RUN_TABLES, async () => ({
    ...(await readRun(id)),
    tape: (await rowsOf(db.tape, id).toArray()).map(({ runId: _, ...entry }) => entry),
    texts: Object.fromEntries((await rowsOf(db.texts, id).toArray()).map(({ hash, text }) => [hash, text])),
  }));
}

/** Never overwrites: a run whose id is taken gets a new one. Its dataset is stored with it, or neither is. */
export function addWholeRun({ run, log, tape, texts }: WholeRun, dataset?: Dataset): Promise<RunRecord> {
  return db.transaction('rw', [...RUN_TABLES, 'datasets', 'catalogue'], async () => {
    if (dataset) await addDataset(dataset);
    const runId = (await db.runs.get(run.id)) ? newRunId() : run.id;
    await addRun({ ...run, id: runId, tally: emptyTally(startingMoney(run)) });
    await putOnTape(runId, tape);
    await putTexts(runId, texts);
    return appendLog(runId, log, {});
  });
}

export function removeRun(id: string): Promise<void> {
  return db.transaction('rw', [...RUN_TABLES, 'answers', 'reviews', 'pins', 'openSteps'], async () => {
    await db.openSteps.delete(id);
    await rowsOf(db.answers, id).delete();
    await rowsOf(db.table('reviews'), id).delete();
    await db.table('pins').where({ runId: id }).delete();
    await rowsOf(db.logs, id).delete();
    await rowsOf(db.tape, id).delete();
    await rowsOf(db.texts, id).delete();
    await db.runs.delete(id);
  });
}

export async function readCall(runId: string, step: number, index: number): Promise<RecordedCall> {
  const entry = await db.tape.get([runId, step, index]);
  if (!entry) throw new Error("This call is not on the run's tape.");
  return unpackCall(entry, await textsOf(entry));
}

export async function putOnTape(runId: string, entries: TapeEntry[]): Promise<void> {
  await db.tape.bulkPut(entries.map((entry) => ({ ...entry, runId })));
}

/** -1 for an empty tape. */
export async function lastTapedStep(runId: string): Promise<number> {
  const [key] = await rowsOf(db.tape, runId).reverse().limit(1).primaryKeys();
  return key?.[1] ?? -1;
}

export function tapeOf(runId: string): TapeStore {
  return {
    recorded: async ({ step, index }) => (await db.tape.get([runId, step, index]))?.reply,
    matching: (key, endpoint) =>
      db.transaction('r', db.tape, db.texts, async () => {
        const entry = (await db.tape.where({ key }).toArray()).find((found) => found.endpoint === endpoint);
        return entry && { entry, texts: await textsOf(entry) };
      }),
    append: (entry, texts, spend) =>
      db.transaction('rw', db.runs, db.tape, db.texts, async () => {
        const [run] = await Promise.all([
          getRun(runId),
          db.tape.add({ ...entry, runId }),
          putTexts(runId, texts),
        ]);
        await putChanged(run, { spend });
      }),
    saveSpend: async (spend) => {
      await updateRun(runId, { spend });
    },
  };
}
