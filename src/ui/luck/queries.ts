import { skipToken, type UseQueryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import { findLuck } from '../../api/luck';
import type { Luck } from '../../luck/luck';
import { sleep } from '../../models/retry';
import type { RunRecord } from '../../run/record';
import { untilCalm } from '../workbench/calm';

/** Somebody who is stepping through a run, or passing by, starts no work. */
const CALM_MS = 700;

/** By run: the share of the work that is done, where it takes long enough to tell. */
export const useLuckProgress = create<Record<string, number | undefined>>(() => ({}));

/** A run that is under way has no band until it stops, and one traded by hand none until it is over. */
export function isAtRest({ status, setup }: RunRecord): boolean {
  return setup.agent.kind === 'person' ? status === 'finished' : status !== 'running';
}

async function afterCalm(id: string, signal: AbortSignal): Promise<Luck> {
  await sleep(CALM_MS);
  await untilCalm();
  useLuckProgress.setState({ [id]: undefined });
  return findLuck(id, signal, (share) => {
    useLuckProgress.setState({ [id]: share });
    // It takes a whole core, which the screen may need.
    return untilCalm();
  });
}

/** The work stops when nothing on screen waits for it. For several runs, give these to `useQueries`. */
export function luckQuery(run: RunRecord | undefined): UseQueryOptions<Luck> {
  const ready = run && isAtRest(run);
  return {
    queryKey: ready ? ['luck', run.id, run.stepsDone] : ['luck'],
    queryFn: ready ? ({ signal }) => afterCalm(run.id, signal) : skipToken,
  };
}

export function useLuck(run: RunRecord | undefined): UseQueryResult<Luck> {
  return useQuery(luckQuery(run));
}
