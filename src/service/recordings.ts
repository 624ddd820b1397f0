// Recordings are played afresh when opened, and are never among the saved runs.
import { BENCHMARKS } from '../benchmarks/catalogue';
import { isRecordingId, type ListedRecording, recordingsIn } from '../benchmarks/recordings';
import { howToGet, SOURCES } from '../benchmarks/sources';
import { addToTally } from '../evaluation/tally';
import type { RunRecord } from '../run/record';
import { Simulation } from '../run/simulation';
import { listDatasets } from '../storage/datasets';
import { getRun, type SavedRun } from '../storage/runs';
import { newRun, prepare } from './prepare';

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
  const prepared = await prepare({ name, benchmark, agent: { kind: 'recording', model } });
  const simulation = new Simulation(prepared.setup, prepared.dataset);
  await simulation.playTo(simulation.totalSteps);
  const log = simulation.takeLog();
  const blank = newRun(prepared);
  const ending = {
    stepsDone: log.time.length,
    equity: log.equity[log.time.length - 1],
    tally: addToTally(blank.tally, log),
  };
  return { run: { ...blank, ...ending, id, status: 'finished' }, log };
}

/** The heading of a saved run or of a recording. */
export async function runOf(id: string): Promise<RunRecord> {
  return isRecordingId(id) ? (await playRecording(id)).run : getRun(id);
}
