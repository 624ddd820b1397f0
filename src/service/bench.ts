import { type BenchReport, benchReport, type MomentReport, momentReport } from '../lab/bench';
import { averageOf, type BenchAverage } from '../lab/bench-average';
import { type BenchSetup, benchSetupSchema } from '../lab/bench-setup';
import type { Dataset } from '../market/dataset';
import { parseOrThrow } from '../schema';
import { borrowDataset } from '../storage/datasets';

function onBench<T>(work: (dataset: Dataset, setup: BenchSetup) => T) {
  return async (input: Partial<BenchSetup>): Promise<T> => {
    const setup = parseOrThrow(benchSetupSchema, input, 'Bad bench set-up');
    return work(await borrowDataset(setup.dataset), setup);
  };
}

/** What the order-book bench asks of the lab's workers: a whole report, or its quick or its slow half. */
export const benchDesk = {
  bench: onBench<BenchReport>(benchReport),
  benchMoment: onBench<MomentReport>(momentReport),
  benchAverage: onBench<BenchAverage | null>(averageOf),
};
