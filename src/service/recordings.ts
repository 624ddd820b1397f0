// Recordings are played afresh when opened, and are never among the saved runs.
import { BENCHMARKS } from '../benchmarks/catalogue';
import { isRecordingId, type ListedRecording, recordingsIn } from '../benchmarks/recordings';
import { howToGet, SOURCES } from '../benchmarks/sources';
import type { RunRecord } from '../run/record';
import { listDatasets } from '../storage/datasets';
import { getRun, type SavedRun } from '../storage/runs';
import { playUnsaved } from './played';

export async function listRecordings(): Promise<ListedRecording[]> {
  return recordingsIn(await listDatasets());
}

export async function playRecording(id: string): Promise<SavedRun> {
  const all = await listRecordings();
  const found = all.find((recording) => recording.id === id);
  if (!found)
    throw new Error(all.length > 0 ? `There is no recording "${id}".` : howToGet(SOURCES['ai-trader']));
  const { benchmark, model } = found;
  const name = `${model} · ${BENCHMARKS[benchmark].name}`;
  const { run, log } = await playUnsaved({ name, benchmark, agent: { kind: 'recording', model } });
  return { run: { ...run, id }, log };
}

/** The heading of a saved run or of a recording. */
export async function runOf(id: string): Promise<RunRecord> {
  return isRecordingId(id) ? (await playRecording(id)).run : getRun(id);
}
