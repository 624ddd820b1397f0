import { useQuery } from '@tanstack/react-query';
import { engine } from '../../api/worker';
import type { HeldOut, Trial } from '../../prompts/trials';
import { type PromptVersion, versionLabel } from '../../prompts/version';

// Both change with every new run, so their keys lie under the list of runs and are read again with it.

export function usePromptVersions(): PromptVersion[] {
  return (
    useQuery({ queryKey: ['runs', 'versions'], queryFn: () => engine.promptVersions(), staleTime: 0 }).data ??
    []
  );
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
