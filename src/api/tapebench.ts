import type { WrittenOrder } from '../agents/order-format';
import type { ListedRecording } from '../benchmarks/recordings';
import type { BaselineFigures } from '../evaluation/baselines';
import type { RunResult } from '../evaluation/result';
import type { CostsInput } from '../exchange/costs';
import { type Bar, barsOf, type DatasetInfo, findSeries } from '../market/dataset';
import type { ConnectionInput } from '../models/connection';
import type { RunRecord } from '../run/record';
import type { RunSpec } from '../run/spec';
import type { ForkChange } from '../service/fork';
import { backup, restore } from './backup';
import { connect } from './connections';
import { deleteDataset, generateDataset } from './datasets';
import { downloads } from './downloads';
import { connectFeed } from './feeds';
import { forwardTests } from './forward';
import { importFiles } from './imports';
import { promptLab } from './prompt-lab';
import { createFork } from './prompts';
import { createRun, deleteRun, driveToResult, importRun, pauseRun, renameRun, stopRun } from './runs';
import { connectTools } from './tool-servers';
import { engine } from './worker';

/** `window.tapebench`. Its names are a promise to scripts: add to them, never change them. */
export const tapebench = {
  datasets: (): Promise<DatasetInfo[]> => engine.datasets(),
  importFiles,
  ...downloads,
  deleteDataset,
  generate: generateDataset,
  bars: async (dataset: string, symbol: string): Promise<Bar[]> =>
    barsOf(findSeries(await engine.dataset(dataset), symbol)),

  async connect(connection: ConnectionInput): Promise<void> {
    await connect(connection);
  },
  connectTools,
  connectFeed,

  run: async (spec: RunSpec): Promise<RunResult> => driveToResult((await createRun(spec)).id),
  resume: async (id: string, change: { spendCap?: number | null } = {}): Promise<RunResult> =>
    driveToResult(id, change.spendCap),
  async decide(id: string, orders: WrittenOrder[], bars = 1): Promise<RunResult> {
    await engine.handIn(id, orders, bars);
    return driveToResult(id);
  },
  async fork(id: string, step: number, change?: ForkChange): Promise<RunResult> {
    const { run, isCopy } = await createFork(id, step, change);
    return isCopy ? engine.result(run.id) : driveToResult(run.id);
  },
  pause: pauseRun,
  stop: stopRun,

  runs: async (): Promise<Pick<RunRecord, 'id' | 'name' | 'status'>[]> =>
    (await engine.runs()).map(({ id, name, status }) => ({ id, name, status })),
  recordings: (): Promise<ListedRecording[]> => engine.recordings(),
  result: (id: string): Promise<RunResult> => engine.result(id),
  reprice: (
    id: string,
    costs: CostsInput,
    change: { delay?: number; cash?: number } = {},
  ): Promise<RunResult> => engine.reprice(id, costs, change),
  baselines: (id: string): Promise<BaselineFigures> => engine.baselines(id),
  renameRun,
  deleteRun,
  exportRun: (id: string): Promise<Blob> => engine.exportRun(id),
  importRun: async (file: Blob): Promise<RunResult> => engine.result((await importRun(file)).id),
  backup,
  restore,

  forward: forwardTests,
  ...promptLab,
};

declare global {
  interface Window {
    tapebench: typeof tapebench;
  }
}
