import type { JSX } from 'react';
import { forgetJudge, judgeFindings } from '../../api/findings';
import { useSittings } from '../../api/sittings';
import { engine } from '../../api/worker';
import type { Review } from '../../findings/review';
import type { RunRecord } from '../../run/record';
import { JudgeForm } from '../judge/judge-form';
import { billText } from '../shared/format';
import { reportFailure } from '../shared/view';

export function FindingsJudge({ run, judges }: { run: RunRecord; judges: Review['judges'] }): JSX.Element {
  const { id } = run;
  const sitting = useSittings((all) => all[id]);
  const busy = sitting?.running ?? false;
  return (
    <section className="stack" aria-label="Judge">
      <p className="muted">
        Any connected model can read a sample of the steps for what rules cannot see:{' '}
        {run.setup.agent.kind === 'llm' && 'causes invented in free wording, and '}a stated strategy that
        changes. Its quotes are checked against the agent's words; its opinion is not.
      </p>
      {run.status === 'running' && !busy ? (
        <p>Pause the run or let it finish first, so that the estimate holds.</p>
      ) : (
        <JudgeForm
          subject={['findings', id, run.stepsDone]}
          noun="step"
          workload={(sample) => engine.judgeWorkload(id, sample)}
          sitting={sitting}
          // The form shows a failure, from the sitting.
          onStart={(judge) => judgeFindings(id, judge).catch(() => {})}
          onStop={() => reportFailure(engine.stopJudge(id))}
        />
      )}
      {judges.map(({ model, dollars }) => (
        <p key={model} className="row small">
          <span className="muted clip">
            Kept with this run: the answers of {model}, which cost{' '}
            {dollars === null ? 'an unknown sum' : billText(dollars)}.
          </span>
          <button
            type="button"
            className="link-button nowrap"
            aria-label={`Remove the answers of ${model}`}
            disabled={busy}
            onClick={() => reportFailure(forgetJudge(id, model))}
          >
            Remove
          </button>
        </p>
      ))}
    </section>
  );
}
