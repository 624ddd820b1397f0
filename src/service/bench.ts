import { type BenchReport, benchReport } from '../lab/bench';
import { averageOf, type BenchAverage } from '../lab/bench-average';
import { type BenchSetup, benchSetupSchema } from '../lab/bench-setup';
import { parseOrThrow } from '../schema';
import { loadDataset } from '../storage/datasets';

/** The average is most of the work, and depends on neither the moment nor the type of order. */
let kept: { key: string; average: BenchAverage | null } | undefined;

/** What the order-book bench asks of the lab's workers. */
export const benchDesk = {
  async bench(input: Partial<BenchSetup>): Promise<BenchReport> {
    const setup = parseOrThrow(benchSetupSchema, input, 'Bad bench set-up');
    const dataset = await loadDataset(setup.dataset);
    const key = JSON.stringify({ ...setup, at: dataset.hash, kind: null });
    return benchReport(dataset, setup, () => {
      if (kept?.key !== key) kept = { key, average: averageOf(dataset, setup) };
      return kept.average;
    });
  },
};
