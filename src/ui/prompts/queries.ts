import { useQuery } from '@tanstack/react-query';
import { engine } from '../../api/worker';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import type { Pin } from '../../prompts/pin';
import type { HeldOut, Trial } from '../../prompts/trials';
import { type PromptVersion, versionLabel } from '../../prompts/version';
import type { Setup } from '../../run/spec';

// These change with every new run, so their keys lie under the list of runs and are read again with it.

export function usePromptVersions(): PromptVersion[] {
  return (
    useQuery({ queryKey: ['runs', 'versions'], queryFn: () => engine.promptVersions(), staleTime: 0 }).data ??
    []
  );
}

/** Those of a benchmark's scaffold. */
export function usePins({ benchmark }: Pick<Setup, 'benchmark'>): Pin[] {
  const scaffold = BENCHMARKS[benchmark].scaffold.id;
  const { data = [] } = useQuery({ queryKey: ['runs', 'pins'], queryFn: () => engine.pins(), staleTime: 0 });
  return data.filter((pin) => pin.scaffold === scaffold);
}

export function useWindowUse(): { trials: Trial[]; heldOut: HeldOut[] } {
  const { data } = useQuery({
    queryKey: ['runs', 'windows'],
    queryFn: () => engine.windowUse(),
    staleTime: 0,
  });
  return data ?? { trials: [], heldOut: [] };
}

/** A version that has left the library goes by the start of its id. */
export function labelIn(versions: readonly PromptVersion[], id: string): string {
  const version = versions.find((candidate) => candidate.id === id);
  return version ? versionLabel(version) : `version ${id.slice(0, 4)}`;
}
