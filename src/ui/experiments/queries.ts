import { type UseQueryResult, useQuery } from '@tanstack/react-query';
import { listExperiments, useDriving } from '../../api/experiments';
import type { ExperimentState } from '../../experiments/experiment';

const POLL_MS = 500;

const isMoving = ({ status, cells }: ExperimentState): boolean =>
  status === 'running' || cells.some((cell) => cell.status === 'running');

/** Read again with the list of runs, and often while any of them moves. */
export function useExperiments(): UseQueryResult<ExperimentState[]> {
  const driving = useDriving((all) => Object.values(all).some(Boolean));
  return useQuery({
    queryKey: ['runs', 'experiments'],
    queryFn: listExperiments,
    staleTime: 0,
    refetchInterval: ({ state }) => (driving || state.data?.some(isMoving) ? POLL_MS : false),
  });
}
