import { type JSX, useEffect } from 'react';
import { findConnection } from '../../api/connections';
import { forgetMarking, judgeProcess, sittingKey } from '../../api/process';
import { useSittings } from '../../api/sittings';
import { engine } from '../../api/worker';
import { groupBy } from '../../compare/groups';
import { rubricId, rubricLabel } from '../../judge/rubrics';
import { TOPICS } from '../../judge/topics';
import { topicsFor } from '../../process/meanings';
import type { RunRecord } from '../../run/record';
import { counted } from '../../text';
import { useJudgeChoice } from '../judge/choice';
import { JudgeForm } from '../judge/judge-form';
import { RubricEditor } from '../judge/rubric-editor';
import { rubricInUse, useRubricShelf } from '../judge/rubric-store';
import { billText } from '../shared/format';
import { reportFailure } from '../shared/view';
import type { Process } from './use-process';

export const canBeJudged = ({ setup }: RunRecord): boolean => topicsFor(setup).length > 0;

function Kept({ ids, process, busy }: { ids: string[]; process: Process; busy: boolean }): JSX.Element {
  const all = ids.flatMap((id) => process.markings[id]?.map((marking) => ({ id, marking })) ?? []);
  const groups = groupBy(all, ({ marking: { model, topic, rubric } }) =>
    [model, TOPICS[topic].title.toLowerCase(), rubricLabel(rubric)].join(' · '),
  );
  return (
    <div>
      {[...groups].map(([label, some]) => {
        const marks = some.flatMap(({ marking }) => marking.cases);
        const unusable = marks.filter((mark) => !mark.marks).length;
        const bills = some.flatMap(({ marking }) => marking.dollars ?? []);
        const bill =
          bills.length < some.length ? 'an unknown sum' : billText(bills.reduce((sum, one) => sum + one));
        return (
          <p key={label} className="row small">
            <span className="muted clip">
              {label}: {counted(marks.length, 'answer')}, for {bill}.
            </span>
            {unusable > 0 && <span className="warn nowrap">{unusable} unusable</span>}
            <button
              type="button"
              className="link-button push"
              aria-label={`Remove the marks of ${label}`}
              disabled={busy}
              onClick={() =>
                reportFailure(Promise.all(some.map(({ id, marking }) => forgetMarking(id, marking))))
              }
            >
              Remove
            </button>
          </p>
        );
      })}
    </div>
  );
}

export function ProcessJudge({ runs, process }: { runs: RunRecord[]; process: Process }): JSX.Element {
  const ids = runs.map(({ id }) => id);
  const key = sittingKey(ids);
  const sitting = useSittings((all) => all[key]);
  const busy = sitting?.running ?? false;
  const shelf = useRubricShelf();
  useEffect(() => {
    // The last sitting's count says nothing of another judge or rubric.
    const forget = (): void =>
      useSittings.setState((all) => (all[key]?.running ? all : { [key]: undefined }));
    const ends = [
      useRubricShelf.subscribe(forget),
      useJudgeChoice.subscribe((now, before) => now.cap === before.cap && forget()),
    ];
    return () => {
      for (const end of ends) end();
    };
  }, [key]);
  const topics = [...new Set(runs.flatMap(({ setup }) => topicsFor(setup)))];
  const rubrics = Object.fromEntries(topics.map((topic) => [topic, rubricInUse(shelf, topic)]));
  const rubricIds = Object.fromEntries(topics.map((topic) => [topic, rubricId(rubrics[topic])]));
  return (
    <section className="stack" aria-label="Judge">
      <p className="muted">
        Any connected model reads a sample of each topic
        {runs.length > 1 && ` in each of ${counted(runs.length, 'run')}, under one cap`}. It is not told what
        the trades earned afterwards. Ask a second model to have the two averaged, and to see how far they
        agree.
      </p>
      {topics.map((topic) => (
        <RubricEditor key={topic} topic={topic} />
      ))}
      {runs.some(({ status }) => status === 'running') && !busy ? (
        <p>Pause the run or let it finish first, so that the estimate holds.</p>
      ) : (
        <JudgeForm
          subject={['process', runs.map(({ id, stepsDone }) => [id, stepsDone]), rubricIds]}
          noun="case"
          workload={async (sample, judge) =>
            engine.processWorkload(ids, sample, rubrics, judge, await findConnection(judge.connection))
          }
          sitting={sitting}
          onStart={(judge) => {
            process.choose(rubricIds);
            // The form shows a failure, from the sitting.
            judgeProcess(ids, judge, rubrics).catch(() => {});
          }}
          onStop={() => reportFailure(engine.stopJudge(ids[0]))}
        />
      )}
      <Kept ids={ids} process={process} busy={busy} />
    </section>
  );
}
