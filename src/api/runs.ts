import { proxy } from 'comlink';
import { isScripted } from '../agents/names';
import type { RunResult } from '../evaluation/result';
import { isReachable } from '../models/http';
import { emptyLog, endOf, joinLogs } from '../run/log';
import type { RunRecord } from '../run/record';
import type { RunSpec } from '../run/spec';
import type { Driven, DriveOptions } from '../service/driver';
import { type Heard, type Progress, rejoining } from '../service/reporter';
import { isOwnDataset } from '../share/carried-dataset';
import type { SavedRun } from '../storage/runs';
import { updateActivity, useActivity } from './activity';
import { findConnection, listConnections } from './connections';
import { refreshDatasets } from './datasets';
import { hearOtherTabs, tellOtherTabs } from './other-tabs';
import { askToKeepStorage, noteWork } from './persistence';
import { queryClient } from './query-client';
import { WorkerLost } from './remote';
import { restAfterDrawing } from './screen-rest';
import { noteRoom } from './storage';
import { listToolServers } from './tool-servers';
import { engine } from './worker';

export type Pace = Omit<DriveOptions, 'connection' | 'toolServers'> & { spendCap?: number | null };

export const runKey = (id: string): string[] => ['run', id];

/** Reads the run and the list again, for whoever is showing them. */
export async function refresh(id?: string): Promise<void> {
  if (id) await queryClient.invalidateQueries({ queryKey: runKey(id) });
  void queryClient.invalidateQueries({ queryKey: ['runs'] });
}

const LIST_MS = 1000;
let listIsDue = false;

/** An experiment starts and ends hundreds of runs, and the list is too long to read again for each. */
export function refreshSoon(): void {
  if (listIsDue) return;
  listIsDue = true;
  setTimeout(() => {
    listIsDue = false;
    void refresh();
  }, LIST_MS);
}

function showProgress(id: string, progress: Progress): Heard {
  if ('live' in progress) return void updateActivity(id, progress);
  showSaved(id, progress);
  const watched = queryClient.getQueryState(runKey(id)) !== undefined;
  return { watched, restMs: watched ? restAfterDrawing() : 0 };
}

function showSaved(id: string, { run, piece }: Extract<Progress, { run: RunRecord }>): void {
  // Once they know that it has begun, they look in by themselves.
  if (!piece) tellOtherTabs(id, 'changed');
  updateActivity(id, { live: undefined });
  queryClient.setQueryData<RunRecord[]>(['runs'], (runs) =>
    runs?.map((listed) => (listed.id === id ? run : listed)),
  );
  const shown = queryClient.getQueryData<SavedRun>(runKey(id));
  if (!shown || run.stepsDone < endOf(shown.log)) return;
  const follows = piece?.firstStep === endOf(shown.log) && piece.time.length > 0;
  const log = follows ? joinLogs([shown.log, piece]) : shown.log;
  if (endOf(log) === run.stepsDone) queryClient.setQueryData(runKey(id), { run, log });
  else void queryClient.invalidateQueries({ queryKey: runKey(id) }, { cancelRefetch: false });
}

const connectionIdOf = ({ agent }: Pick<RunSpec, 'agent'> | RunRecord['setup']): string | undefined =>
  agent?.kind === 'llm' ? agent.connection : undefined;

export async function createRun(spec: RunSpec): Promise<RunRecord> {
  const run = await engine.create(
    spec,
    await findConnection(connectionIdOf(spec ?? {})),
    await listToolServers(),
  );
  noteWork();
  if (!isScripted(run.setup.agent)) askToKeepStorage();
  await refresh();
  return run;
}

/** Makes a new run's first steps appear without a read from storage. */
export function primeRun(run: RunRecord): void {
  queryClient.setQueryData<SavedRun>(runKey(run.id), { run, log: emptyLog() });
}

/** A run whose worker is lost is paused, and its own message says why. */
function unlessLost(error: unknown): undefined {
  if (!(error instanceof WorkerLost)) throw error;
}

/** Who drives each run that the engine itself does not. */
const hosts = new Map<string, typeof engine>();

/** Gives the run as it ended, unless it was paused before it began. */
export async function driveOn(host: typeof engine, id: string, pace: Pace): Promise<Driven | undefined> {
  if (useActivity.getState()[id]) throw new Error('This run is already running. Pause it first.');
  useActivity.setState({ [id]: { pausing: false } });
  try {
    // At once, since the page may draw between one answer and the next.
    const [run, connections, toolServers] = await Promise.all([
      engine.getRun(id),
      listConnections(),
      listToolServers(),
    ]);
    const connection = connections.find(({ id }) => id === connectionIdOf(run.setup));
    // Chrome asks before an https page may reach the local network, and a worker may be unable to ask.
    if (connection?.baseUrl.startsWith('http:') && location.protocol === 'https:')
      await isReachable(connection);
    if (host !== engine) await engine.lend(id);
    if (useActivity.getState()[id]?.pausing) return undefined;
    updateActivity(id, { since: { time: Date.now(), step: run.stepsDone } });
    hosts.set(id, host);
    return await host.drive(
      id,
      { ...pace, connection, toolServers },
      proxy(rejoining((progress) => showProgress(id, progress))),
    );
  } finally {
    hosts.delete(id);
    tellOtherTabs(id, 'changed');
    if (host === engine) await refresh(id);
    else {
      await engine.takeBack(id).catch(unlessLost);
      await queryClient.invalidateQueries({ queryKey: runKey(id) });
      refreshSoon();
    }
    useActivity.setState({ [id]: undefined });
  }
}

/** Takes a run forward. Resolves when it finishes or pauses. */
export async function driveRun(id: string, pace: Pace = {}): Promise<void> {
  await driveOn(engine, id, pace).catch(unlessLost);
}

/** The same, and gives its result. */
export async function driveToResult(id: string, spendCap?: number | null): Promise<RunResult> {
  const driven = await driveOn(engine, id, { spendCap, scored: true }).catch(unlessLost);
  return driven?.result ?? engine.result(id);
}

/** In whichever tab it is running. */
export async function pauseRun(id: string): Promise<void> {
  if (!useActivity.getState()[id]) return tellOtherTabs(id, 'pause');
  updateActivity(id, { pausing: true });
  await (hosts.get(id) ?? engine).pause(id).catch(unlessLost);
}

/** Pauses without waiting for the reply that is on its way. */
export async function dropCall(id: string): Promise<void> {
  await (hosts.get(id) ?? engine).dropCall(id);
}

export function followOtherTabs(): void {
  hearOtherTabs(({ id, what }) => {
    const queryKey = runKey(id);
    if (what === 'deleted') void queryClient.resetQueries({ queryKey });
    else if (what === 'changed') void queryClient.invalidateQueries({ queryKey });
    else if (useActivity.getState()[id]) void pauseRun(id);
    refreshSoon();
  });
}

export async function stopRun(id: string): Promise<void> {
  updateActivity(id, { pausing: true });
  await (hosts.get(id) ?? engine).stop(id);
  tellOtherTabs(id, 'changed');
  await refresh(id);
}

export async function renameRun(id: string, name: string): Promise<void> {
  await engine.rename(id, name);
  tellOtherTabs(id, 'changed');
  await refresh(id);
}

export async function deleteRun(id: string): Promise<void> {
  await engine.remove(id);
  noteRoom();
  tellOtherTabs(id, 'deleted');
  queryClient.removeQueries({ queryKey: runKey(id) });
  await refresh();
}

export async function importRun(file: Blob): Promise<RunRecord> {
  const run = await engine.importRun(file);
  noteWork();
  if (isOwnDataset(run.setup.dataset)) await refreshDatasets(run.setup.dataset);
  await refresh(run.id);
  return run;
}
