import './rules.css';
import { type JSX, useMemo } from 'react';
import { tallyRules } from '../../benchmarks/livemace/rules/tally';
import { eventsBefore } from '../../run/log';
import { counted } from '../../text';
import { Badge } from '../shared/callout';
import { Card } from '../workbench/inspector/card';
import { StepLink } from '../workbench/inspector/step-link';
import type { Scene } from '../workbench/selection';

/** Which hard rules the whole run has met with. */
export function RuleTallyCard({ scene }: { scene: Scene }): JSX.Element | null {
  const { log, horizon } = scene;
  const tallies = useMemo(() => tallyRules(eventsBefore(log, horizon)), [log, horizon]);
  if (tallies.length === 0) return null;
  const breached = tallies.some(({ broken }) => broken > 0);
  return (
    <Card
      title="Hard rules in this run"
      aside={breached ? 'broken' : 'orders blocked'}
      tone={breached ? 'down' : 'warn'}
      gist={tallies.map(({ id }) => id).join(', ')}
      closed
    >
      <ul className="audit-checks">
        {tallies.map(({ id, rule, broken, blocked, firstStep }) => (
          <li key={id}>
            <p className="row small">
              <b>{id}</b>
              <span className="row push">
                {blocked > 0 && <Badge tone="warn">blocked {counted(blocked, 'order')}</Badge>}
                {broken > 0 && <Badge tone="down">broken in {counted(broken, 'round')}</Badge>}
              </span>
            </p>
            <p className="muted small">
              {rule} First at <StepLink scene={scene} step={firstStep} />.
            </p>
          </li>
        ))}
      </ul>
    </Card>
  );
}
