import { useMemo } from 'react';
import { lab, slowLab } from '../../api/lab';
import type { BenchReport } from '../../lab/bench';
import type { BenchSetup } from '../../lab/bench-setup';
import { type Latest, useLatest } from '../shared/use-latest';

/** The average takes hundreds of orders, so under a slider it trails the rest. `isCurrent` waits for both. */
export function useBench(setup: BenchSetup | undefined): Latest<BenchSetup, BenchReport> {
  const moment = useLatest('bench', setup, (input) => lab.benchMoment(input));
  const anyMoment: BenchSetup | undefined = setup && { ...setup, at: null, kind: 'market' };
  const usual = useLatest('bench average', anyMoment, (input) => slowLab.benchAverage(input));
  const [now, average] = [moment.answer, usual.answer];
  const answer = useMemo(
    () => now && average && { input: now.input, output: { ...now.output, average: average.output } },
    [now, average],
  );
  return { answer, error: moment.error ?? usual.error, isCurrent: moment.isCurrent && usual.isCurrent };
}
