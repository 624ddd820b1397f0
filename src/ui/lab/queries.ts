import { useQueries } from '@tanstack/react-query';
import { lab, slowLab } from '../../api/lab';
import { venueOf } from '../../exchange/terms';
import type { LabReport } from '../../lab/cost-lab';
import { type LabSettings, ownCosts } from '../../lab/reprice';
import type { LabSource } from '../../lab/source';
import type { Handle, LabSubject } from '../../service/lab';
import { useRuns } from '../shared/queries';
import { type Latest, useLatest } from '../shared/use-latest';

export interface OpenSubject extends LabSubject {
  handle: Handle;
}

/** All of them, once all have opened. */
export function useSubjects(sources: LabSource[]): { subjects?: OpenSubject[]; error?: Error } {
  const runs = useRuns();
  const handles = sources.map((source) => ({
    source,
    steps: runs.data?.find(({ id }) => 'runId' in source && id === source.runId)?.stepsDone,
  }));
  return useQueries({
    queries: handles.map((handle) => ({
      queryKey: ['lab subject', handle],
      queryFn: async (): Promise<OpenSubject> => ({ ...(await lab.open(handle)), handle }),
      enabled: !runs.isPending,
      gcTime: 0,
    })),
    combine,
  });
}

function combine(results: { data?: OpenSubject; error: Error | null }[]): ReturnType<typeof useSubjects> {
  const subjects = results.flatMap(({ data }) => data ?? []);
  return {
    subjects: subjects.length === results.length ? subjects : undefined,
    error: results.find(({ error }) => error)?.error ?? undefined,
  };
}

export function ownSettings({ run }: LabSubject): LabSettings {
  return { costs: ownCosts(run.setup), delay: 0, scale: 1 };
}

export function useReport({ handle }: OpenSubject, settings: LabSettings): Latest<LabSettings, LabReport> {
  return useLatest(`report ${JSON.stringify(handle)}`, settings, (asked) => lab.report(handle, asked));
}

/** The least and the most cash that the lab offers. */
export function cashRange({ run: { setup } }: LabSubject): [number, number] {
  return [Math.min(1000, setup.cash), Math.min(Math.max(1e9, setup.cash), venueOf(setup).mostCash)];
}

export interface SizePoint {
  cash: number;
  netReturn: number;
}

/** The curve does not depend on where the size slider stands, so dragging that asks for nothing. */
export function useSizeCurve(
  subject: OpenSubject,
  { costs, delay }: LabSettings,
): Latest<unknown, SizePoint[]> {
  const { handle, run } = subject;
  return useLatest(`sizes ${JSON.stringify(handle)}`, { costs, delay }, async (asked) => {
    const [least, most] = cashRange(subject);
    const sizes = Array.from({ length: 13 }, (_, point) =>
      Math.min(most, Math.round(least * (most / least) ** (point / 12))),
    );
    const returns = await slowLab.returns(
      handle,
      sizes.map((cash) => ({ ...asked, scale: cash / run.setup.cash })),
    );
    return sizes.map((cash, point) => ({ cash, netReturn: returns[point] }));
  });
}

export interface CostCurves {
  costsBps: number[];
  /** A list for each run. */
  returns: number[][];
}

export function useCostCurves(
  subjects: OpenSubject[],
  settings: LabSettings,
  mostBps: number | undefined,
): Latest<unknown, CostCurves> {
  const { scale, delay, costs } = settings;
  const handles = subjects.map(({ handle }) => handle);
  const input =
    mostBps === undefined
      ? undefined
      : { scale, delay, mostBps, rates: [costs.borrowFeeBps, costs.interestBps] };
  return useLatest(`costs ${JSON.stringify(handles)}`, input, async (asked) => {
    const points = handles.length > 1 ? 20 : 12;
    const costsBps = Array.from({ length: points + 1 }, (_, point) => (asked.mostBps * point) / points);
    const terms = {
      scale: asked.scale,
      delay: asked.delay,
      costs: { ...costs, borrowFeeBps: asked.rates[0], interestBps: asked.rates[1] },
    };
    return {
      costsBps,
      returns: await Promise.all(handles.map((handle) => slowLab.returnsAt(handle, terms, costsBps))),
    };
  });
}

/** Each run's net return under the sliders. */
export function useStandings(subjects: OpenSubject[], settings: LabSettings): Latest<unknown, number[]> {
  const handles = subjects.map(({ handle }) => handle);
  return useLatest(`standings ${JSON.stringify(handles)}`, settings, async (asked) =>
    (await Promise.all(handles.map((handle) => slowLab.returns(handle, [asked])))).flat(),
  );
}
