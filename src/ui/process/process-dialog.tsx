import './process.css';
import { Tabs } from 'radix-ui';
import { type JSX, useState } from 'react';
import { MECHANISMS, scoresFor, topicsFor } from '../../process/meanings';
import type { Reading } from '../../process/reading';
import type { ScoreId } from '../../process/scores';
import type { RunRecord } from '../../run/record';
import { counted } from '../../text';
import { Callout } from '../shared/callout';
import { Dialog } from '../shared/dialog';
import { canBeJudged, ProcessJudge } from './process-judge';
import { RubricChoices } from './rubric-choice';
import { figureText, ScoreSheet } from './score-sheet';
import { type Process, useProcess } from './use-process';
import { shortName } from './wording';

/** What is asked for. Without a score, the judge. */
export interface Inquiry {
  runs: RunRecord[];
  score?: ScoreId;
  /** The one of them to show first. */
  runId?: string;
}

interface InquiryProps extends Inquiry {
  process: Process;
  onClose(): void;
  /** A link in it is being followed, from this score. */
  onLeave(shown: Inquiry): void;
}

const leadingScore = ({ setup }: RunRecord): ScoreId => MECHANISMS[setup.benchmark]?.scores[0] ?? 'VCR';

function Sheets({ runs, score, runId: first, process, onLeave }: InquiryProps): JSX.Element | null {
  const [tab, setTab] = useState(score ? 'Scores' : 'Judge');
  const [runId, setRunId] = useState(first);
  const [wanted, setWanted] = useState(score);
  const readings = runs.flatMap(({ id }) => process.readings.get(id) ?? []);
  const reading = readings.find(({ run }) => run.id === runId) ?? readings.at(0);
  if (!reading) return null;
  const shownFor = ({ run }: Reading): ScoreId =>
    wanted && scoresFor(run.setup).includes(wanted) ? wanted : leadingScore(run);
  const judgeable = runs.filter(canBeJudged);
  return (
    <Tabs.Root className="stack dialog-tabs process-sheets" value={tab} onValueChange={setTab}>
      {judgeable.length > 0 && (
        <Tabs.List className="tabs" aria-label="Process">
          <Tabs.Trigger value="Scores">Scores</Tabs.Trigger>
          <Tabs.Trigger value="Judge">Judge</Tabs.Trigger>
        </Tabs.List>
      )}
      <Tabs.Content value="Scores" className="stack" tabIndex={-1}>
        {readings.length > 1 && (
          <select aria-label="Run" value={reading.run.id} onChange={({ target }) => setRunId(target.value)}>
            {readings.map((one) => (
              <option key={one.run.id} value={one.run.id}>
                {shortName(shownFor(one))} {figureText(one, shownFor(one))} · {one.run.name}
              </option>
            ))}
          </select>
        )}
        {reading.run.stepsDone < reading.run.totalSteps && (
          <p className="muted small">These cover its first {counted(reading.run.stepsDone, 'step')}.</p>
        )}
        <RubricChoices process={process} topics={topicsFor(reading.run.setup)} />
        <ScoreSheet
          reading={reading}
          id={shownFor(reading)}
          onChoose={setWanted}
          onJudge={() => setTab('Judge')}
          onLeave={() => onLeave({ runs, runId: reading.run.id, score: shownFor(reading) })}
        />
      </Tabs.Content>
      <Tabs.Content value="Judge" tabIndex={-1}>
        <ProcessJudge runs={judgeable} process={process} />
      </Tabs.Content>
    </Tabs.Root>
  );
}

export function ProcessDialog({
  process,
  error,
  ...props
}: Omit<InquiryProps, 'process'> & { process?: Process; error?: Error | null }): JSX.Element {
  const { runs, onClose } = props;
  return (
    <Dialog
      wide
      title={`Process: ${runs.length > 1 ? counted(runs.length, 'run') : runs[0].name}`}
      onClose={onClose}
    >
      {error && <Callout tone="down">{error.message}</Callout>}
      {process ? (
        <Sheets {...props} process={process} />
      ) : (
        !error && <p className="muted">Reading the run…</p>
      )}
    </Dialog>
  );
}

export function RunProcess({ run, onClose }: { run: RunRecord; onClose(): void }): JSX.Element {
  return (
    <ProcessDialog
      {...useProcess([run], true)}
      runs={[run]}
      score={leadingScore(run)}
      onClose={onClose}
      onLeave={onClose}
    />
  );
}
