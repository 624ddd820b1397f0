import { type JSX, Suspense, useMemo, useState } from 'react';
import { isOwn } from '../../agents/own/code';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import { versionIdOf } from '../../prompts/version';
import { voiceAt } from '../../run/voices';
import { labelIn, usePromptVersions } from '../prompts/queries';
import { LibraryDialog } from '../prompts/version-bar';
import { useRuns } from '../shared/queries';
import { hrefOf } from '../shared/route';
import type { Scene } from '../workbench/selection';

/** Who decided the selected step, and the run's parent and forks. */
export function Lineage({ scene: { run, step } }: { scene: Scene }): JSX.Element | null {
  const [open, setOpen] = useState(false);
  const library = usePromptVersions();
  const runs = useRuns().data ?? [];
  const { agent, benchmark } = run.setup;
  const voice = agent.kind === 'llm' && !isOwn(agent) ? voiceAt(agent, Math.max(0, step)) : undefined;
  const prompts = voice?.prompts;
  const id = useMemo(
    () => prompts && versionIdOf(BENCHMARKS[benchmark].scaffold.id, prompts),
    [benchmark, prompts],
  );
  if (!voice || !id) return null;
  const parent = runs.find((other) => other.id === run.parent?.id);
  const forks = runs.filter((other) => other.parent?.id === run.id);
  const compare = (ids: string[]): string => hrefOf({ screen: 'compare', selection: ids.join(',') });
  return (
    <div className="muted small">
      <p>
        {voice.model} with{' '}
        <button
          type="button"
          className="link-button"
          title="Open this version in the library"
          onClick={() => setOpen(true)}
        >
          {labelIn(library, id)}
        </button>
        {run.parent && step < run.parent.step && ', kept from the parent'}
      </p>
      {run.parent && (
        <p>
          Forked at step {run.parent.step + 1} from{' '}
          {parent ? (
            <>
              <a
                href={hrefOf({ screen: 'workbench', runId: parent.id, step: run.parent.step })}
                title={parent.name}
              >
                its parent
              </a>
              . <a href={compare([parent.id, run.id])}>Compare the branches</a>
            </>
          ) : (
            'a run that is not in this browser.'
          )}
        </p>
      )}
      {forks.length > 0 && (
        <p>
          <a href={compare([run.id, ...forks.map((fork) => fork.id)])}>
            Compare with its {forks.length === 1 ? 'fork' : `${forks.length} forks`}
          </a>
        </p>
      )}
      <Suspense>{open && <LibraryDialog initial={id} onClose={() => setOpen(false)} />}</Suspense>
    </div>
  );
}
