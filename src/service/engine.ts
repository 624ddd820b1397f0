import { expose, wrap } from 'comlink';
import { checkTemplate } from '../agents/llm/check-template';
import { type BaselineFigures, playBaselines } from '../evaluation/baselines';
import { type RunResult, resultOf } from '../evaluation/result';
import type { Connection } from '../models/connection';
import { lookUpPrice } from '../models/price-list';
import type { Reply } from '../models/reply';
import { joinTraffic, setLimits, type Traffic, trafficFor } from '../models/traffic';
import { db } from '../storage/database';
import { removeDataset } from '../storage/datasets';
import { saveHeldWrites } from '../storage/held-writes';
import { getRun, readCall, removeRun, type SavedRun, updateRun } from '../storage/runs';
import { handIn, nextTurn } from './by-hand';
import { compareDesk } from './compare';
import { contaminationDesk } from './contamination';
import { datasetViews, generateDataset } from './datasets';
import { downloadDesk } from './downloads';
import { type Driven, type DriveOptions, Driver, STOPPED } from './driver';
import { experimentDesk } from './experiments';
import { feedDesk } from './feeds';
import { findingsDesk } from './findings';
import { forecastSpec } from './forecasts';
import { forwardDesk } from './forward/desk';
import { pauseIfFull } from './full-storage';
import { repriceRun } from './lab';
import { linkChecks } from './link-checks';
import { createRun } from './new-runs';
import { openingDesk, openRun } from './opening';
import { assertCapCanHold } from './prepare';
import { preview } from './preview';
import { processDesk } from './process';
import { processJudgeDesk } from './process-judge';
import { promptDesk } from './prompts';
import { listRecordings, runOf } from './recordings';
import { datasetOf } from './replay';
import type { Report } from './reporter';
import { exportRun, importRun } from './run-files';
import { drivers, holdingLock, lent, RUNNING_HERE, settling, whileIdle } from './run-states';
import { timed } from './timing';
import { toolServerDesk } from './tool-servers';

async function score({ run, log }: SavedRun): Promise<RunResult> {
  const result = timed('metrics', () => resultOf(run, log));
  if (result.process) result.process = (await processDesk.processReport(run.id)).scores;
  return result;
}

/** Everything that the page asks of the worker. */
export const engine = {
  ...openingDesk,
  removeDataset,
  generateDataset,
  ...datasetViews,
  checkTemplate,
  preview,
  lookUpPrice,
  readCall,

  forecast: forecastSpec,

  async testModel(connection: Connection, model: string): Promise<Pick<Reply, 'text' | 'latencyMs'>> {
    const { callModel } = await import('../models/client');
    const settings = { model, temperature: null, reasoningEffort: 'default', maxOutputTokens: 64 } as const;
    return (
      await callModel({
        connection,
        settings,
        messages: [{ role: 'user', content: 'Reply with the one word: ready' }],
      })
    ).reply;
  },

  create: createRun,

  /** Resolves when the run finishes or pauses. `spendCap` replaces the run's cap. */
  async drive(
    id: string,
    options: DriveOptions & { spendCap?: number | null },
    report: Report,
  ): Promise<Driven> {
    if (drivers.has(id)) throw new Error(RUNNING_HERE);
    // Known before the first wait, so that a pause or a stop that follows at once finds it.
    const driver = new Driver(options, report);
    drivers.set(id, driver);
    return holdingLock(id, async () => {
      await saveHeldWrites();
      const run = await getRun(id);
      if (run.status === 'finished') return run;
      const { spendCap: cap = run.spend.cap } = options;
      assertCapCanHold(run.setup, cap);
      const driven = await driver.drive(await updateRun(id, { spend: { ...run.spend, cap } }));
      const log = driven.status === 'finished' && driver.wholeLog;
      return log ? { ...driven, result: await score({ run: driven, log }) } : driven;
    })
      .catch((error) => pauseIfFull(id, error))
      .finally(() => drivers.delete(id));
  },

  async lend(id: string): Promise<void> {
    lent.add(id);
    await settling.get(id);
  },
  takeBack: (id: string): void => void lent.delete(id),
  /** With the two ends of one channel, they put another worker's calls in this one's queues. */
  shareTraffic: (port: MessagePort, guest: number): void => expose(trafficFor(guest), port),
  joinTraffic: (port: MessagePort): void => joinTraffic(wrap<Traffic>(port)),

  pause(id: string): void {
    drivers.get(id)?.pause();
  },

  dropCall(id: string): void {
    drivers.get(id)?.dropCall();
  },

  async stop(id: string): Promise<void> {
    const driver = drivers.get(id);
    if (driver) return driver.stop();
    await whileIdle(id, async () => {
      if ((await getRun(id)).status !== 'finished')
        await updateRun(id, { status: 'finished', message: STOPPED });
    });
  },

  setPace(id: string, stepMs: number): void {
    const driver = drivers.get(id);
    if (driver) driver.stepMs = stepMs;
  },

  result: async (id: string): Promise<RunResult> => score(await openRun(id)),

  async baselines(id: string): Promise<BaselineFigures> {
    const run = await runOf(id);
    return playBaselines(run, await datasetOf(run));
  },

  nextTurn,
  handIn: (id: string, orders: unknown, bars: number): Promise<void> =>
    whileIdle(id, () => handIn(id, orders, bars)),

  getRun,
  recordings: listRecordings,
  reprice: repriceRun,

  saveConnection(connection: Connection): Promise<string> {
    setLimits(connection);
    return db.connections.put(connection);
  },
  removeConnection: (id: string): Promise<void> => db.connections.delete(id),
  ...toolServerDesk,
  ...feedDesk,
  ...downloadDesk,

  async rename(id: string, name: string): Promise<void> {
    if (!name.trim()) throw new Error('A run needs a name.');
    await updateRun(id, { name: name.trim().slice(0, 200) });
  },

  remove(id: string): Promise<void> {
    return whileIdle(id, () => removeRun(id));
  },

  exportRun,
  importRun,
  ...linkChecks,
  ...forwardDesk,
  ...experimentDesk,
  ...promptDesk,
  ...compareDesk,
  ...contaminationDesk,
  ...findingsDesk,
  ...processDesk,
  ...processJudgeDesk,
};

export type Engine = typeof engine;
