import { Check, Pencil, Trash2, X } from 'lucide-react';
import { type JSX, useState } from 'react';
import { refreshing } from '../../api/prompts';
import { engine } from '../../api/worker';
import { breachOf, describeAssertion } from '../../prompts/assertions';
import { failuresOf, type Pin, type PinResult, passes } from '../../prompts/pin';
import { describeOutcome, type StepOutcome } from '../../prompts/step-outcome';
import type { RunRecord } from '../../run/record';
import { labelIn, usePromptVersions } from '../prompts/queries';
import { Badge, type Tone } from '../shared/callout';
import { barTimeText } from '../shared/format';
import { IconButton } from '../shared/icon-button';
import { hrefOf } from '../shared/route';
import { Scroller } from '../shared/scroller';
import { reportFailure } from '../shared/view';
import { PinDialog } from './pin-dialog';

export function standingOf(pin: Pin): [word: 'passes' | 'fails' | 'fixed' | 'broken', tone: Tone] {
  const before = passes(pin, pin.before);
  const now = pin.now ? passes(pin, pin.now) : before;
  return now ? [before ? 'passes' : 'fixed', 'up'] : [before ? 'broken' : 'fails', 'down'];
}

const shownOf = (pin: Pin, result: PinResult): StepOutcome =>
  failuresOf(pin, result)[0] ?? result.outcomes[0];

function Result({ pin, result, title }: { pin: Pin; result: PinResult; title: string }): JSX.Element {
  const { outcomes, model, promptVersion } = result;
  const failures = failuresOf(pin, result).length;
  const outcome = shownOf(pin, result);
  return (
    <section className="stack" aria-label={title}>
      <p className="muted small clip">
        {title} · {labelIn(usePromptVersions(), promptVersion)} · {model}
      </p>
      {outcomes.length > 1 && (
        <p className={failures > 0 ? 'down' : 'up'}>
          Passed {outcomes.length - failures} of {outcomes.length} times
          {failures > 0 ? '. One that failed:' : '. The first:'}
        </p>
      )}
      <p className="mono prose">{describeOutcome(outcome)}</p>
      <Scroller as="p" className="prose pin-reason">
        {outcome.reason}
      </Scroller>
      <ul>
        {pin.assertions.map((assertion) => {
          const breach = breachOf(assertion, outcome);
          return (
            <li key={JSON.stringify(assertion)} className={breach ? 'down' : 'up'}>
              {breach ? <X size={13} aria-label="Fails:" /> : <Check size={13} aria-label="Passes:" />}
              <span>
                {describeAssertion(assertion)}
                {breach && <span className="muted"> · {breach}</span>}
              </span>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

interface PinCardProps {
  pin: Pin;
  run: RunRecord;
  /** Why the last round gave it no new result. */
  problem?: string;
  onOpen(): void;
}

export function PinCard({ pin, run, problem, onOpen }: PinCardProps): JSX.Element {
  const [editing, setEditing] = useState(false);
  const [word, tone] = standingOf(pin);
  const { before, now } = pin;
  const title = `Step ${pin.step + 1}, ${barTimeText(pin.time, run.calendar.barMs, run.setup.venue)}`;
  return (
    <section className="pin" aria-label={title}>
      <div className="row">
        <Badge tone={tone}>{word}</Badge>
        <h3 className="nowrap">{title}</h3>
        <a
          className="clip small"
          href={hrefOf({ screen: 'workbench', runId: run.id, step: pin.step })}
          onClick={onOpen}
        >
          {run.name}
        </a>
        <span className="push muted small nowrap">
          {now &&
            (describeOutcome(shownOf(pin, now)) === describeOutcome(shownOf(pin, before))
              ? 'same orders'
              : 'orders changed')}
        </span>
        <IconButton label="Change the assertions" onClick={() => setEditing(true)}>
          <Pencil size={15} />
        </IconButton>
        <IconButton label="Unpin" onClick={() => reportFailure(refreshing(engine.unpin(pin.id)))}>
          <Trash2 size={15} />
        </IconButton>
      </div>
      {problem && (
        <p className="warn small" role="alert">
          {problem}
        </p>
      )}
      <div className="pin-results">
        <Result pin={pin} result={before} title="Before" />
        {now ? <Result pin={pin} result={now} title="Now" /> : <p className="muted small">Not rerun yet.</p>}
      </div>
      {editing && <PinDialog run={run} step={pin.step} onClose={() => setEditing(false)} />}
    </section>
  );
}
