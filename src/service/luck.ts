import { isRecordingId } from '../benchmarks/recordings';
import { type Luck, luckOf } from '../luck/luck';
import { playRandomCrowd } from '../luck/random-crowd';
import { checkSpec, resolveSpec } from '../run/resolve';
import { borrowDataset } from '../storage/datasets';
import { readRun } from '../storage/runs';
import { playRecording } from './recordings';
import { datasetOf } from './replay';
import { timed } from './timing';

const PROGRESS_MS = 100;

/** What the page asks of the luck worker. It changes no run. */
export const luckDesk = {
  /** Quick work reports no progress. It goes on once a report is answered. */
  async luck(id: string, onProgress: (share: number) => unknown): Promise<Luck> {
    const { run, log } = await (isRecordingId(id) ? playRecording(id) : readRun(id));
    const dataset = await datasetOf(run, borrowDataset);
    let reported = Date.now();
    return luckOf(run, log, dataset, {
      async onProgress(share) {
        if (Date.now() - reported < PROGRESS_MS) return;
        await onProgress(share);
        reported = Date.now();
      },
    });
  },

  async crowd(market: object, traders: number): Promise<number[]> {
    const spec = checkSpec({ ...market, agent: { kind: 'random-weights' } });
    const dataset = await borrowDataset(spec.dataset);
    return timed('steps', () => playRandomCrowd(resolveSpec(spec, dataset), dataset, traders));
  },
};
export type LuckDesk = typeof luckDesk;
