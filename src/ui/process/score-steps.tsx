import { type JSX, useState } from 'react';
import type { Mark } from '../../judge/marking';
import { MEANINGS } from '../../process/meanings';
import type { Reading } from '../../process/reading';
import { roundsBehind } from '../../process/rounds-behind';
import type { ScoreId } from '../../process/scores';
import { counted } from '../../text';
import { Badge } from '../shared/callout';
import { NO_FIGURE } from '../shared/format';
import { hrefOf } from '../shared/route';
import { resetSelection } from '../workbench/selection';
import { JudgeExchange } from './judge-exchange';
import { scoreText } from './wording';

const FIRST_SHOWN = 40;

/** What the log or one judge says of a step. */
interface Remark {
  /** Of a combined score's parts. */
  figures?: string;
  note?: string;
  judge?: string;
  mark?: Mark;
}

interface Row {
  step: number;
  /** Absent for an answer that could not be used, and null for a round that lacks a part. */
  value?: number | null;
  remarks: Remark[];
}

function rowsOf(reading: Reading, id: ScoreId): Row[] {
  const { count, parts } = MEANINGS[id];
  const samples = (reading.evidence[id] ?? []).map((one) => ({ ...one, remarks: [one] }));
  if (count) return samples.filter(({ value }) => value !== 0);
  const unusable = reading.markings
    .filter(({ topic }) => (parts ?? [id]).some((part) => MEANINGS[part].topic === topic))
    .flatMap(({ model: judge, cases }) =>
      cases
        .filter(({ marks }) => !marks)
        .map((mark) => ({ step: mark.step, remarks: [{ note: mark.reason, judge, mark }] })),
    );
  const rounds = roundsBehind(reading, id).map(({ step, value, sources }) => ({
    step,
    value,
    remarks: sources.map((own) => ({
      ...own[0],
      figures: own.map((part) => `${part.id} ${scoreText(part.id, part.value)}`).join(' · '),
    })),
  }));
  return [...rounds, ...samples.sort((a, b) => a.value - b.value || a.step - b.step), ...unusable];
}

const keyOf = ({ figures, judge, mark }: Remark): string =>
  [figures, judge, mark?.place, mark?.answer].join();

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
      <p className="muted small">
        {MEANINGS[id].count ? 'In order.' : 'The worst first.'}
        {rows.some(({ value }) => value === null) && ` A step with ${NO_FIGURE} has only some of the parts.`}
      </p>
      <ol className="score-steps" aria-label={`Steps behind ${id}`}>
        {rows.slice(0, all ? undefined : FIRST_SHOWN).map(({ step, value, remarks }) => (
          <li key={[step, value, keyOf(remarks[0])].join()}>
            <a href={hrefOf({ screen: 'workbench', runId, step })} onClick={() => go(step)}>
              Step {step + 1}
            </a>
            {value === undefined ? (
              <span className="warn">left out</span>
            ) : (
              <b>{value === null ? NO_FIGURE : scoreText(id, value)}</b>
            )}
            <div>
              {remarks.map(({ figures, note, judge, mark }) => (
                <div key={keyOf({ figures, judge, mark })}>
                  {figures && <b>{figures}: </b>}
                  {judge && <span className="muted">{judge}: </span>}
                  {note}{' '}
                  {mark?.imported && <Badge title="Nothing shows that the model gave it.">from a file</Badge>}
                  {mark && <JudgeExchange runId={runId} answer={mark.answer} />}
                </div>
              ))}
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
