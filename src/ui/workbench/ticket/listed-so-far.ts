import { type Dataset, findSeries } from '../../../market/dataset';
import type { RunRecord } from '../../../run/record';
import { stepTimes } from '../../../run/spec';

/** A person who is still trading must not learn which symbols are going to list. */
export function listedSoFar(symbols: string[], run?: RunRecord, dataset?: Dataset): string[] {
  if (!dataset || run?.setup.agent.kind !== 'person' || run.status === 'finished') return symbols;
  const now = stepTimes(dataset.times, run.setup)[run.stepsDone] ?? Infinity;
  const listed = symbols.filter((symbol) => findSeries(dataset, symbol).time[0] <= now);
  // The chart needs one, even before any has listed.
  return listed.length > 0 ? listed : symbols;
}
