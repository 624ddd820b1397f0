import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useMemo, useState } from 'react';
import { useRulings } from '../../api/sittings';
import { engine } from '../../api/worker';
import type { Marking } from '../../judge/marking';
import { chooseRubrics, type RubricChoice } from '../../process/judged';
import { type Reading, readingsOf } from '../../process/reading';
import type { RunRecord } from '../../run/record';
import { useSettled } from '../shared/queries';

export interface Process {
  readings: Map<string, Reading>;
  /** By run, under every rubric. */
  markings: Record<string, Marking[]>;
  choice: RubricChoice;
  choose(change: RubricChoice): void;
}

/** A run that is `alone` is set among the browser's other runs for its MS. A running one is read once. */
export function useProcess(
  runs: RunRecord[],
  alone = false,
  rubrics: RubricChoice = {},
): { process?: Process; error: Error | null } {
  const ids = runs.map(({ id }) => id);
  const cards = useQuery({
    queryKey: [
      'process',
      alone,
      runs.map(({ id, status, stepsDone }) => [id, status === 'running' || stepsDone]),
    ],
    queryFn: async () => engine.processCards(alone ? await engine.withMemoryPeers(ids[0]) : ids),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const changes = useSettled(useRulings((state) => state.changes));
  const marks = useQuery({
    queryKey: ['markings', ids, changes],
    queryFn: () => engine.markings(ids),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const [wanted, setWanted] = useState(rubrics);
  const process = useMemo((): Process | undefined => {
    if (!cards.data || !marks.data) return undefined;
    const choice = chooseRubrics(Object.values(marks.data).flat(), wanted);
    return {
      readings: readingsOf(cards.data, marks.data, choice),
      markings: marks.data,
      choice,
      choose: (change) => setWanted({ ...wanted, ...change }),
    };
  }, [cards.data, marks.data, wanted]);
  return { process, error: cards.error ?? marks.error };
}
