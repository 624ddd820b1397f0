import type { JSX } from 'react';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import { versionIdOfRun } from '../../prompts/version';
import type { Setup } from '../../run/spec';
import { PromptDiff } from '../prompts/prompt-diff';
import { labelIn, usePromptVersions } from '../prompts/queries';

/** Nothing, unless both have prompts for one scaffold and they differ. */
export function PromptsPanel({ a, b }: { a: Setup; b: Setup }): JSX.Element | null {
  const versions = usePromptVersions();
  const [before, after] = [a, b].map(versionIdOfRun);
  const [scaffold, other] = [a, b].map(({ benchmark }) => BENCHMARKS[benchmark].scaffold.id);
  if (a.agent.kind !== 'llm' || b.agent.kind !== 'llm' || before === after || scaffold !== other) return null;
  return (
    <section className="panel" aria-label="Prompts, A to B">
      <PromptDiff
        key={`${before}/${after}`}
        scaffold={scaffold}
        before={a.agent.prompts}
        after={b.agent.prompts}
      >
        <h2>Prompts</h2>
        <span className="muted clip">
          {[before, after].map((id = '') => labelIn(versions, id)).join(' → ')}
        </span>
      </PromptDiff>
    </section>
  );
}
