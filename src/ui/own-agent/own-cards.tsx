import { Fragment, type JSX } from 'react';
import { eventsOfType } from '../../run/events';
import { counted } from '../../text';
import { Scroller } from '../shared/scroller';
import { AttemptCards } from '../workbench/inspector/attempt-cards';
import { Card } from '../workbench/inspector/card';
import { RecordedCall } from '../workbench/inspector/recorded-call';
import { ToolRow } from '../workbench/inspector/tool-cards';
import type { Scene } from '../workbench/selection';

/** What the user's code did in a step. */
export function OwnCards({ scene: { events, run } }: { scene: Scene }): JSX.Element {
  const uses = eventsOfType(events, 'tool');
  const [printed] = eventsOfType(events, 'note').filter(({ kind }) => kind === 'remark');
  const [decision] = eventsOfType(events, 'decision');
  return (
    <>
      {uses.length > 0 && (
        <Card title="Tools" aside={counted(uses.length, 'call')}>
          {uses.map((use, place) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: code may repeat a call
            <ToolRow key={place} use={use} />
          ))}
        </Card>
      )}
      {eventsOfType(events, 'attempt').map((attempt) => (
        <Fragment key={attempt.index}>
          <Card title={`Question ${attempt.index + 1}`}>
            <RecordedCall runId={run.id} call={attempt} />
          </Card>
          <AttemptCards attempt={attempt} title={`Model call ${attempt.index + 1}`} />
        </Fragment>
      ))}
      {printed && (
        <Card title="Console">
          <Scroller as="pre" className="code mono prose">
            {printed.text}
          </Scroller>
        </Card>
      )}
      {decision?.outcome === 'held' && (
        <p className="muted prose">The code gave no order. {decision.reason}</p>
      )}
      {!decision && <p className="muted">No decision falls on this step.</p>}
    </>
  );
}

/** The code that a run was made with, which may have come in somebody's file. */
export function CodeCard({ code }: { code: string }): JSX.Element {
  return (
    <Card title="The agent's code" aside={counted(code.trimEnd().split('\n').length, 'line')} closed>
      <Scroller as="pre" className="code mono prose">
        {code
          .trimEnd()
          .split('\n')
          .map((line, place) => `${String(place + 1).padStart(3)} ${line}`)
          .join('\n')}
      </Scroller>
    </Card>
  );
}
