import { type JSX, useState } from 'react';
import type { Mark } from '../../judge/marking';
import { MEANINGS } from '../../process/meanings';
import type { Reading } from '../../process/reading';
import type { ScoreId } from '../../process/scores';
import { counted } from '../../text';
import { Badge } from '../shared/callout';
import { hrefOf } from '../shared/route';
import { resetSelection } from '../workbench/selection';
import { JudgeExchange } from './judge-exchange';
import { scoreText } from './wording';

const FIRST_SHOWN = 40;

interface Row {
  step: number;
  /** Absent for an answer that could not be used. */
  value?: number;
  note?: string;
  judge?: string;
  mark?: Mark;
}

function rowsOf({ evidence, markings }: Reading, id: ScoreId): Row[] {
  const { count, topic } = MEANINGS[id];
  const samples = evidence[id] ?? [];
  if (count) return samples.filter(({ value }) => value !== 0);
  const unusable = markings
    .filter((marking) => marking.topic === topic)
    .flatMap(({ model: judge, cases }) =>
      cases
        .filter(({ marks }) => !marks)
        .map((mark) => ({ step: mark.step, note: mark.reason, judge, mark })),
    );
  return [...samples.toSorted((a, b) => a.value - b.value || a.step - b.step), ...unusable];
}

/** The samples behind a score, the worst first. */
export function ScoreSteps({
  reading,
  id,
  onLeave,
}: {
  reading: Reading;
  id: ScoreId;
  onLeave(): void;
}): JSX.Element | null {
  const [all, setAll] = useState(false);
  const rows = rowsOf(reading, id);
  const runId = reading.run.id;
  if (rows.length === 0) return null;
  const go = (step: number): void => {
    // The address may name this step already, while another is selected.
    resetSelection(step);
    onLeave();
  };
  return (
    <>
      <p className="muted small">{MEANINGS[id].count ? 'In order.' : 'The worst first.'}</p>
      <ol className="score-steps" aria-label={`Steps behind ${id}`}>
        {rows.slice(0, all ? undefined : FIRST_SHOWN).map(({ step, value, note, judge, mark }) => (
          <li key={[step, judge, mark?.place].join()}>
            <a href={hrefOf({ screen: 'workbench', runId, step })} onClick={() => go(step)}>
              Step {step + 1}
            </a>
            {value === undefined ? <span className="warn">left out</span> : <b>{scoreText(id, value)}</b>}
            <div>
              {judge && <span className="muted">{judge}: </span>}
              {note}{' '}
              {mark?.imported && <Badge title="Nothing shows that the model gave it.">from a file</Badge>}
              {mark && <JudgeExchange runId={runId} answer={mark.answer} />}
            </div>
          </li>
        ))}
      </ol>
      {!all && rows.length > FIRST_SHOWN && (
        <p>
          <button type="button" className="link-button" onClick={() => setAll(true)}>
            Show all {counted(rows.length, 'sample')}
          </button>
        </p>
      )}
    </>
  );
}
