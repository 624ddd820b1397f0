import Dexie, { type Table } from 'dexie';
import { isRecordingId } from '../benchmarks/recordings';
import { JUDGEMENT_VERSION, type Judgement } from '../findings/judgement';
import { db } from './database';
import { getRun } from './runs';

const PREFIX = 'findings/';

const reviews = (): Table<Judgement & { runId: string; kind: string }, [string, string]> =>
  db.table('reviews');

/** One for each model that has judged the run. */
export async function judgementsOf(runId: string): Promise<Judgement[]> {
  const rows = await reviews().where(':id').between([runId], [runId, Dexie.maxKey]).toArray();
  return rows.filter(({ kind, version }) => kind.startsWith(PREFIX) && version === JUDGEMENT_VERSION);
}

export function saveJudgement(runId: string, judgement: Judgement): Promise<void> {
  return db.transaction('rw', ['runs', 'reviews'], async () => {
    // The run may have been deleted while its judge was thinking.
    if (!isRecordingId(runId)) await getRun(runId);
    await reviews().put({ ...judgement, runId, kind: PREFIX + judgement.model });
  });
}

export function removeJudgement(runId: string, model: string): Promise<void> {
  return reviews().delete([runId, PREFIX + model]);
}
