import { skipToken, useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import { engine } from '../../api/worker';
import { type Cutoff, cutoffDateSchema, type Exposure, exposureOf } from '../../blind/cutoff';
import type { DatasetInfo } from '../../market/dataset';
import { useConnections, useModelList } from '../shared/queries';

/** A model, and the days that it is asked about. */
export interface Sitting {
  model: string;
  /** Its name. */
  connection: string;
  window: { start: string; end: string };
  origin: DatasetInfo['origin'] | undefined;
}

const STORAGE_KEY = 'tapebench-cutoffs';

/** The user's own entries. */
const useEntered = create<{ dates: Record<string, string> }>()(
  persist(() => ({ dates: {} }), { name: STORAGE_KEY, version: 1 }),
);

addEventListener('storage', ({ key }) => {
  if (key === STORAGE_KEY) void useEntered.persist.rehydrate();
});

const keyOf = ({ connection, model }: Sitting): string => JSON.stringify([connection, model]);

/** An empty date goes back to the listed one. */
export function enterCutoff(sitting: Sitting, date: string): void {
  const { [keyOf(sitting)]: _, ...dates } = useEntered.getState().dates;
  useEntered.setState({ dates: date ? { ...dates, [keyOf(sitting)]: date } : dates });
}

/** The user's entry, or else the provider's, or else the bundled list's. */
export function useCutoff(sitting: Sitting): { cutoff?: Cutoff; exposure: Exposure } {
  const { model, window, origin } = sitting;
  const entered = cutoffDateSchema.safeParse(useEntered(({ dates }) => dates[keyOf(sitting)])).data;
  // Only OpenRouter states cut-offs, so opening a run calls no other provider.
  const connection = useConnections().find(
    ({ id, provider }) => id === sitting.connection && provider === 'openrouter',
  );
  const stated = useModelList(connection).data?.find(({ id }) => id === model)?.cutoff;
  const bundled = useQuery({
    queryKey: ['cutoff', model],
    queryFn: model ? () => engine.lookUpCutoff(model) : skipToken,
  }).data;
  const date = entered ?? stated ?? bundled;
  const source = entered ? 'user' : stated ? 'provider' : 'bundled';
  const cutoff = date ? ({ date, source } as const) : undefined;
  return { cutoff, exposure: exposureOf(window, origin, cutoff) };
}
