import { skipToken, type UseQueryResult, useQuery } from '@tanstack/react-query';
import { listExperiments, readExperiment } from '../../api/experiments';
import type { ExperimentState } from '../../experiments/experiment';

// Both are read again with the list of runs, and on a timer while any of their runs moves.

export const isMoving = ({ status, cells }: Pick<ExperimentState, 'status' | 'cells'>): boolean =>
  status === 'running' || cells.some((cell) => cell.status === 'running');

export function useExperiments(): UseQueryResult<ExperimentState[]> {
  return useQuery({
    queryKey: ['runs', 'experiments'],
    queryFn: listExperiments,
    staleTime: 0,
    refetchInterval: ({ state }) => (state.data?.some(isMoving) ? 2000 : false),
  });
}

export function useExperiment(id: string | undefined): UseQueryResult<ExperimentState> {
  return useQuery({
    queryKey: ['runs', 'experiment', id],
    queryFn: id ? () => readExperiment(id) : skipToken,
    staleTime: 0,
    refetchInterval: ({ state }) => (state.data && isMoving(state.data) ? 400 : false),
  });
}
