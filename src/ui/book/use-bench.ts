import { lab } from '../../api/lab';
import type { BenchReport } from '../../lab/bench';
import type { BenchSetup } from '../../lab/bench-setup';
import { type Latest, useLatest } from '../shared/use-latest';

export function useBench(setup: BenchSetup | undefined): Latest<BenchSetup, BenchReport> {
  return useLatest('bench', setup, (input) => lab.bench(input));
}
