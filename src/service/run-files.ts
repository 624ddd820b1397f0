import { isRecordingId } from '../benchmarks/recordings';
import type { RunRecord } from '../run/record';
import { type CarriedDataset, isOwnDataset, packDataset, unpackDataset } from '../share/carried-dataset';
import { db } from '../storage/database';
import { fileVersionsOf } from '../storage/prompts';
import { readRunFile, writeRunFile } from '../storage/run-file';
import { addWholeRun, newRunId, readWholeRun } from '../storage/runs';
import { playRecording } from './recordings';

/** A run whose dataset was deleted still exports, without it. */
async function datasetToCarry({ setup, datasetHash }: RunRecord): Promise<CarriedDataset | undefined> {
  const dataset = isOwnDataset(setup.dataset) ? await db.datasets.get(setup.dataset) : undefined;
  return dataset?.hash === datasetHash ? packDataset(dataset) : undefined;
}

export async function exportRun(id: string): Promise<Blob> {
  const whole = isRecordingId(id)
    ? { ...(await playRecording(id)), tape: [], texts: {} }
    : await readWholeRun(id);
  const dataset = await datasetToCarry(whole.run);
  return new Blob([writeRunFile({ ...whole, dataset })], { type: 'application/json' });
}

export async function importRun(file: Blob): Promise<RunRecord> {
  if (!(file instanceof Blob)) throw new Error('A run is imported from a File or a Blob.');
  const { run, dataset, ...rest } = readRunFile(await file.text());
  // Under a recording's id, it could never be opened.
  const id = isRecordingId(run.id) ? newRunId() : run.id;
  const added = await addWholeRun(
    { ...rest, run: { ...run, id } },
    dataset && (await unpackDataset(dataset, run)),
  );
  await fileVersionsOf(added);
  return added;
}
