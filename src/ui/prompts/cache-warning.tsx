import { keepPreviousData, skipToken, useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { engine } from '../../api/worker';
import type { CacheBreaker } from '../../prompts/cache';
import type { Setup } from '../../run/spec';
import { useSettled } from '../shared/queries';

/** `system` is undefined for any other template. */
export function useCacheBreakers(
  system: string | undefined,
  { benchmark, disturbances: { shuffle } }: Pick<Setup, 'benchmark' | 'disturbances'>,
): CacheBreaker[] | undefined {
  const text = useSettled(system);
  const { data } = useQuery({
    queryKey: ['cache-breakers', benchmark, shuffle, text],
    queryFn: text === undefined ? skipToken : () => engine.cacheBreakers(text, benchmark, shuffle),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  return system === undefined || text === undefined ? undefined : data;
}

export function CacheWarning({ breakers = [] }: { breakers?: CacheBreaker[] }): JSX.Element | null {
  if (breakers.length === 0) return null;
  const [{ name, line }] = breakers;
  return (
    <p
      className="prompt-note warn small"
      role="status"
      title="Providers bill less for the part of a request that repeats. Move the variable to the step's message."
    >
      <code className="mono">{name}</code> on line {line} changes at each step, which defeats the prompt
      cache.
    </p>
  );
}
