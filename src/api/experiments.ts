import { create } from 'zustand';
import { Conductor } from '../experiments/conductor';
import { type ExperimentState, isPending, type Terms } from '../experiments/experiment';
import type { GridInput } from '../experiments/grid';
import type { Estimate } from '../service/estimates';
import { withRunLock } from '../storage/run-locks';
import { isFull } from '../storage/trouble';
import { messageOf } from '../text';
import { useActivity } from './activity';
import { listConnections } from './connections';
import { askToKeepStorage } from './persistence';
import { onPool } from './pool';
import { queryClient } from './query-client';
import { WorkerLost } from './remote';
import { driveOn, pauseRun, refresh, refreshSoon, runKey } from './runs';
import { noteRoom } from './storage';
import { listToolServers } from './tool-servers';
import { engine } from './worker';

/** An experiment that this tab is driving. */
interface Driving {
  conductor: Conductor;
  pausing: boolean;
  /** When it was resumed, and how many runs' worth of steps were done by then. */
  since?: { time: number; done: number };
}

export const useDriving = create<Record<string, Driving | undefined>>(() => ({}));

function updateDriving(id: string, change: Partial<Driving>): void {
  useDriving.setState(({ [id]: driving }) => (driving ? { [id]: { ...driving, ...change } } : {}));
}

/** Many runs stream at once, and at most one of them is on screen. */
const LIVE_MS = 250;

const LOST = 'The browser stopped one of its workers. Resume to go on; saved replies are not paid for again.';

const elsewhere = (): never => {
  throw new Error('This experiment is running in another tab. Pause it there first.');
};

/** Where the browser has no locks, the worker cannot tell what this tab is driving. */
function withActivity(state: ExperimentState): ExperimentState {
  const active = useActivity.getState();
  const cells = state.cells.map((cell) =>
    cell.runId && active[cell.runId] && isPending(cell) ? { ...cell, status: 'running' as const } : cell,
  );
  return { ...state, cells, status: useDriving.getState()[state.id] ? 'running' : state.status };
}

export const readExperiment = async (id: string): Promise<ExperimentState> =>
  withActivity(await engine.experiment(id));

export const listExperiments = async (): Promise<ExperimentState[]> =>
  (await engine.experiments()).map(withActivity);

/** Checks every cell and forecasts the bill. No model is called. */
export async function estimateExperiment(grid: GridInput): Promise<Estimate> {
  const connections = await listConnections();
  return onPool((worker) => worker.estimateGrid(grid, connections));
}

/** Saves it without starting it. */
export async function createExperiment(grid: GridInput, terms: Terms = {}): Promise<ExperimentState> {
  const id = await engine.createExperiment(grid, terms, await listConnections());
  if (terms.budget !== undefined) askToKeepStorage();
  await refresh();
  return readExperiment(id);
}

async function playCell(id: string, cell: number, signal: AbortSignal): Promise<string | undefined> {
  try {
    const runId = await engine.runOfCell(id, cell, await listConnections(), await listToolServers());
    if (!runId || signal.aborted || useActivity.getState()[runId]) return undefined;
    const pause = (): void => void pauseRun(runId);
    signal.addEventListener('abort', pause);
    refreshSoon();
    const run = await onPool((worker) => driveOn(worker, runId, { liveMs: LIVE_MS }))
      .catch(async (error) => {
        // Opening it waits for the lost worker's lock, and saves it as paused.
        if (error instanceof WorkerLost) await engine.openRun(runId);
        throw error;
      })
      .finally(() => signal.removeEventListener('abort', pause));
    if (run?.halted) return run.message;
    if (run?.message && run.status !== 'finished') await engine.noteFailure(id, cell, run.message);
  } catch (error) {
    if (error instanceof WorkerLost) return LOST;
    if (isFull(error)) return messageOf(error);
    await engine.noteFailure(id, cell, messageOf(error));
  }
  return undefined;
}

/** Cells by their place, or `true` for all that failed. */
type Retry = { retry?: number[] | boolean };

/** Changes the budget or the runs at once, or puts cells back in line. An experiment under way follows at once. */
export async function adjustExperiment(id: string, { retry, ...terms }: Terms & Retry): Promise<void> {
  await engine.setTerms(id, terms, await listConnections());
  const { cells, concurrency } = await readExperiment(id);
  const failed = cells.flatMap(({ status }, cell) => (status === 'failed' ? cell : []));
  const again = retry === true ? failed : retry || [];
  await engine.reopenCells(id, again);
  useDriving.getState()[id]?.conductor.add(again, concurrency);
  await refresh();
}

/** Resolves when no run is left to play, or when it pauses. */
export async function driveExperiment(id: string, change: Terms & Retry = {}): Promise<ExperimentState> {
  if (useDriving.getState()[id]) throw new Error('This experiment is already running. Pause it first.');
  const conductor = new Conductor((cell, signal) => playCell(id, cell, signal));
  const conduct = async (): Promise<void> => {
    await engine.sweepExperiment(id);
    await adjustExperiment(id, change);
    await engine.noteHalt(id, undefined);
    const { cells, concurrency } = await readExperiment(id);
    updateDriving(id, { since: { time: Date.now(), done: cells.reduce((sum, { done }) => sum + done, 0) } });
    conductor.add(
      cells.flatMap((state, cell) => (isPending(state) ? cell : [])),
      concurrency,
    );
    await engine.noteHalt(id, await conductor.idle());
  };
  useDriving.setState({ [id]: { conductor, pausing: false } });
  try {
    await withRunLock(id, conduct, elsewhere);
  } finally {
    useDriving.setState({ [id]: undefined });
    await refresh();
  }
  return readExperiment(id);
}

/** Calls in flight are left to finish, and their replies are kept. */
export async function pauseExperiment(id: string): Promise<void> {
  const driving = useDriving.getState()[id];
  updateDriving(id, { pausing: true });
  if (driving) driving.conductor.pause();
  else if ((await readExperiment(id)).status === 'running') elsewhere();
}

/** Its runs are kept unless `runs` is true. */
export async function deleteExperiment(id: string, { runs = false } = {}): Promise<void> {
  if (useDriving.getState()[id]) throw new Error('This experiment is running. Pause it first.');
  const gone = await withRunLock(id, () => engine.removeExperiment(id, runs === true), elsewhere);
  noteRoom();
  for (const runId of gone) queryClient.removeQueries({ queryKey: runKey(runId) });
  await refresh();
}
