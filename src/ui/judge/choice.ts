import { skipToken, useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import { persist } from 'zustand/middleware';
import type { KnownConnection } from '../../api/connections';
import { engine } from '../../api/worker';
import type { Judge } from '../../judge/judge';
import type { Price } from '../../models/settings';
import { useConnections, useModelList } from '../shared/queries';
import { priceKey, useDraft } from '../workbench/draft';

type Choice = Pick<Judge, 'connection' | 'model' | 'cap' | 'sample' | 'maxOutputTokens'>;

/** One choice serves every screen that has a judge. */
export const useJudgeChoice = create<Choice>()(
  persist((): Choice => ({ connection: '', model: '', cap: 0.5, sample: 20, maxOutputTokens: 2048 }), {
    name: 'tapebench-judge',
    version: 1,
  }),
);

interface ChosenJudge {
  judge: Judge;
  connection: KnownConnection | undefined;
  /** The price before the user's own figures. */
  listed: Price | null;
  /** The price, and so the cap, is still being looked up. */
  loading: boolean;
}

/** The choice with its gaps filled: the first connection, and the price that the workbench would use. */
export function useJudge(): ChosenJudge {
  const choice = useJudgeChoice();
  const connections = useConnections();
  const connection = connections.find(({ id }) => id === choice.connection) ?? connections[0];
  const named = {
    connection: connection?.id ?? '',
    model: connection?.id === choice.connection ? choice.model : '',
  };
  const own = useDraft(({ prices }) => prices[priceKey(named)]);
  const list = useModelList(connection);
  const bundled = useQuery({
    queryKey: ['connection', connection?.id, 'price', connection?.baseUrl, named.model],
    queryFn: connection && named.model ? () => engine.lookUpPrice(connection, named.model) : skipToken,
  });
  const listed = list.data?.find(({ id }) => id === named.model)?.price ?? bundled.data ?? null;
  const [input, output] = [own?.input ?? listed?.input, own?.output ?? listed?.output];
  const price =
    input === undefined || output === undefined
      ? null
      : { ...(input === listed?.input && listed), input, output };
  return {
    judge: { ...choice, ...named, temperature: null, reasoningEffort: 'default', price },
    connection,
    listed,
    loading: bundled.isLoading || (listed === null && list.isLoading),
  };
}
