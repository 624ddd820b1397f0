import { isRecordingId } from '../benchmarks/recordings';
import { firstCostOf } from '../evaluation/first-cost';
import { type RunResult, resultOf } from '../evaluation/result';
import { resolveCosts } from '../exchange/costs';
import { CostLab, type LabReport } from '../lab/cost-lab';
import { portableSource } from '../lab/portable';
import { type LabSettings, labSettingsSchema, reprice, subjectOf } from '../lab/reprice';
import type { Misfits } from '../lab/resend';
import type { LabSource } from '../lab/source';
import type { RunRecord } from '../run/record';
import { parseOrThrow, z } from '../schema';
import { borrowDataset } from '../storage/datasets';
import { readRun, type SavedRun } from '../storage/runs';
import { benchDesk } from './bench';
import { lessonDesk } from './lessons';
import { playUnsaved } from './played';
import { playRecording } from './recordings';
import { datasetOf } from './replay';

export interface LabSubject {
  run: RunRecord;
  orders: number;
  /** In dollars. Null where it is unknown, and undefined where no model was asked. */
  bill?: number | null;
}

async function load(source: LabSource): Promise<SavedRun> {
  if ('spec' in source) {
    const { run, log } = await playUnsaved(source.spec, source.steps);
    // With the link's hash, other bars under the same id are refused.
    return { run: { ...run, datasetHash: source.hash ?? run.datasetHash }, log };
  }
  return isRecordingId(source.runId) ? playRecording(source.runId) : readRun(source.runId);
}

/** Replies from an earlier tape count at what they first cost. */
function billOf(source: LabSource, { run, log }: SavedRun): LabSubject['bill'] {
  if (run.setup.agent.kind === 'recording') return null;
  if ('spec' in source) return source.bill;
  return run.setup.agent.kind === 'llm' ? firstCostOf(run, log) : undefined;
}

const MOST_KEPT = 32;
const labs = new Map<string, Promise<{ lab: CostLab; bill: LabSubject['bill'] }>>();

/** `steps` tells a run that has gone on from the one that is kept. */
function labOf({ source, steps }: Handle): Promise<{ lab: CostLab; bill: LabSubject['bill'] }> {
  const key = JSON.stringify([source, steps]);
  const opened =
    labs.get(key) ??
    load(source).then(async (saved) => ({
      lab: new CostLab(subjectOf(saved.run, saved.log, await datasetOf(saved.run, borrowDataset))),
      bill: billOf(source, saved),
    }));
  labs.delete(key);
  labs.set(key, opened);
  opened.catch(() => labs.delete(key));
  if (labs.size > MOST_KEPT) labs.delete([...labs.keys()][0]);
  return opened;
}

export interface Handle {
  source: LabSource;
  steps?: number;
}

/** What the cost lab asks of its workers. Nothing here calls a model or changes a run. */
export const labDesk = {
  ...benchDesk,
  ...lessonDesk,

  async open(handle: Handle): Promise<LabSubject> {
    const { lab, bill } = await labOf(handle);
    const { run, frozen } = lab.subject;
    return { run, bill, orders: frozen.filter(({ type }) => type === 'order').length };
  },

  report: async (handle: Handle, settings: LabSettings): Promise<LabReport> =>
    (await labOf(handle)).lab.report(settings),

  /** The net return under each of several settings. */
  async returns(handle: Handle, settings: LabSettings[]): Promise<number[]> {
    const { lab } = await labOf(handle);
    return settings.map((one) => lab.netReturn(one));
  },

  /** The net return at each of several costs on every trade. */
  async returnsAt(handle: Handle, settings: LabSettings, costsBps: number[]): Promise<number[]> {
    const { lab } = await labOf(handle);
    return costsBps.map((bps) => lab.returnAt(bps, settings));
  },

  async portable(handle: Handle): Promise<LabSource> {
    const { lab, bill } = await labOf(handle);
    return portableSource(lab.subject, bill);
  },
};
export type LabDesk = typeof labDesk;

const changeSchema = z.strictObject({
  delay: labSettingsSchema.shape.delay.default(0),
  cash: z.number().min(0.01).max(1e12).optional(),
});

/** A whole result, baselines included. What the agent did and was told stays the run's own. */
export async function repriceRun(
  id: string,
  costs: unknown,
  change: unknown = {},
): Promise<RunResult & { misfits: Misfits }> {
  const settings = { costs: resolveCosts(costs), ...parseOrThrow(changeSchema, change, 'Bad repricing') };
  const { run, log } = await load({ runId: id });
  const scale = (settings.cash ?? run.setup.cash) / run.setup.cash;
  const repriced = reprice(subjectOf(run, log, await datasetOf(run)), { ...settings, scale }, false);
  const { incidents, rejections, model, process } = resultOf(run, log);
  const result = resultOf({ ...run, setup: repriced.setup }, repriced.log);
  return {
    ...result,
    rejections,
    model,
    ...(process && { process }),
    incidents: { ...incidents, liquidations: result.incidents.liquidations },
    misfits: repriced.misfits,
  };
}
