import { type Bar, barsOf, type Dataset } from '../../market/dataset';
import { isoDate } from '../../market/time';
import { ImportJob } from '../import-job';
import type { Limits } from '../limits';
import type { ImportOptions } from '../options';

export const HEADER = 'Date,Open,High,Low,Close,Volume';

type Content = string | string[] | Uint8Array<ArrayBuffer>;

export function filesOf(contents: Record<string, Content>): File[] {
  return Object.entries(contents).map(
    ([name, content]) => new File([Array.isArray(content) ? content.join('\n') : content], name),
  );
}

/** A bar as "time open high low close volume", with the time to the minute unless it is midnight. */
function barText({ time, open, high, low, close, volume }: Bar): string {
  const stamp = new Date(time).toISOString().replace(/(T00:00)?:00\.000Z$/, '');
  return [stamp, open, high, low, close, volume].join(' ');
}

/** Imports files given by name. `bars` and `stamps` are those of the first symbol. */
export async function load(
  contents: Record<string, Content>,
  options?: ImportOptions,
  limits?: Limits,
): Promise<Dataset & { bars: string[]; stamps: string[]; warnings: string }> {
  const { dataset, warnings } = await new ImportJob(filesOf(contents), options, undefined, limits).dataset();
  const bars = barsOf(dataset.series[0]).map(barText);
  return { ...dataset, bars, stamps: bars.map((bar) => bar.split(' ')[0]), warnings: warnings.join('\n') };
}

/** A file of flat bars at these times. */
export function stamped(times: (string | number)[]): string[] {
  return [HEADER, ...times.map((time) => `${time},5,6,4,5,10`)];
}

/** One symbol's actions, each as date, split and dividend. */
export function actionsOf({ series }: Dataset, at = 0): [string, number, number][] {
  return series[at].actions.map(({ time, split, dividend }) => [isoDate(time), split, dividend]);
}
