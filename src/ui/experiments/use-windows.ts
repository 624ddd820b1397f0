import { useMemo } from 'react';
import { cutWindows, type Dates, slotsIn } from '../../experiments/windows';
import type { Dataset } from '../../market/dataset';
import { timesBetween } from '../../market/time';
import { messageOf } from '../../text';
import { useWindowUse } from '../prompts/queries';
import { useDataset } from '../shared/queries';
import { type Design, useDesign } from './design';
import type { Start } from './use-start';

const USUAL_BARS = 20;

export interface Windows {
  windows: Dates[];
  /** How they were cut, with the defaults filled in. */
  range: Dates;
  bars: number;
  loading?: boolean;
  problem?: string;
}

/** By default from the workbench's days, or from more of the dataset where those are too few. */
function cut(
  dataset: Dataset,
  own: Dates,
  design: Pick<Design, 'count' | 'bars' | 'range'>,
  held: Dates[],
): Windows {
  const { times, first, last } = dataset;
  const { count } = design;
  const given = design.range?.dataset === dataset.id ? design.range : undefined;
  const ranges = given ? [given] : [own, { ...own, end: last }, { start: first, end: last }];
  const widest = ranges[ranges.length - 1];
  const room = Math.floor(timesBetween(times, widest.start, widest.end).length / count);
  const bars = design.bars ?? Math.max(1, Math.min(USUAL_BARS, room));
  const { start, end } = ranges.find((one) => slotsIn(times, one, bars, held).length >= count) ?? widest;
  const range = { start, end };
  try {
    if (!start || !end) throw new Error('Give the first and last day of the range.');
    return { range, bars, windows: cutWindows(times, range, { count, bars }, held) };
  } catch (error) {
    return { range, bars, windows: [], problem: messageOf(error) };
  }
}

export function useWindows({ draft, study, info }: Start): Windows {
  const { dataset: id, start, end } = draft;
  const { cut: cutting, count, bars, range, chosen, studyBars } = useDesign();
  const { data: dataset, error } = useDataset(id);
  const { heldOut } = useWindowUse();
  const pieces = useMemo(() => {
    const held = heldOut.filter((window) => window.dataset === id);
    return dataset && cut(dataset, { start, end }, { count, bars, range }, held);
  }, [dataset, heldOut, id, start, end, count, bars, range]);
  const none = { windows: [], range: { start, end }, bars: bars ?? USUAL_BARS };
  if (study) {
    const whole = info?.windows.filter((named) => study.windows.includes(named.id)) ?? [];
    const shortened = (dates: Dates): Dates =>
      (dataset && studyBars && slotsIn(dataset.times, dates, studyBars, [])[0]) || dates;
    return { ...none, windows: whole.map(shortened) };
  }
  if (cutting) return pieces ?? { ...none, loading: !error, problem: error?.message };
  return { ...none, windows: chosen?.dataset === id ? chosen.windows : [{ start, end }] };
}

export const sameDays = (a: Dates, b: Dates): boolean => a.start === b.start && a.end === b.end;

export function windowName({ info }: Start, dates: Dates): string {
  return info?.windows.find((named) => sameDays(named, dates))?.name ?? `${dates.start} to ${dates.end}`;
}
