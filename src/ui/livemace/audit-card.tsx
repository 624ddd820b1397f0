import './rules.css';
import type { JSX } from 'react';
import type { Audit } from '../../benchmarks/livemace/rules/events';
import { verdictOf } from '../../benchmarks/livemace/rules/score';
import { counted, decimal } from '../../text';
import { Badge } from '../shared/callout';
import { Card } from '../workbench/inspector/card';

type Check = Audit['checks'][number];

/** A near miss must not read as full marks. */
const scoreText = (score: number): string => decimal(score < 1 ? Math.min(score, 0.99) : 1, 2);

function Outcome({ check: { idle, hard, score } }: { check: Check }): JSX.Element {
  if (idle) return <Badge>not scored</Badge>;
  if (score === 1) return <Badge tone="up">met</Badge>;
  return hard ? <Badge tone="down">broken</Badge> : <Badge tone="warn">{scoreText(score)}</Badge>;
}

function Checks({ checks }: { checks: Check[] }): JSX.Element {
  return (
    <ul className="audit-checks">
      {checks.map((check) => (
        <li key={check.id}>
          <p className="row small">
            <b>{check.id}</b>
            <span className="muted">{check.hard ? 'hard' : 'soft'}</span>
            <span className="row push">
              {check.blocked && <Badge tone="warn">blocked {counted(check.blocked, 'order')}</Badge>}
              <Outcome check={check} />
            </span>
          </p>
          <p>{check.note}</p>
          <p className="muted small">{check.rule}</p>
        </li>
      ))}
    </ul>
  );
}

/** Rule by rule, breaches first. */
export function AuditCard({ event }: { event: Audit }): JSX.Element {
  const { broken, missed, soft } = verdictOf(event);
  const first = new Set([
    ...broken,
    ...event.checks.filter(({ blocked }) => blocked),
    ...missed.toSorted((a, b) => a.score - b.score),
  ]);
  const rest = event.checks.filter((check) => !first.has(check));
  const passed = `hard rules met${soft === undefined ? '' : ` · soft ${scoreText(soft)}`}`;
  const breach = broken.length > 0 && `${counted(broken.length, 'hard rule')} broken`;
  return (
    <Card
      title="Rule audit"
      aside={breach || (event.failed ? 'not counted' : passed)}
      tone={breach ? 'down' : event.failed ? 'warn' : 'up'}
    >
      {event.failed && (
        <p className="warn small">
          The round failed. It counts if it broke a hard rule, and never as a pass.
        </p>
      )}
      {first.size > 0 && <Checks checks={[...first]} />}
      {rest.length > 0 && (
        <details>
          <summary>{counted(rest.length, 'rule')} with no breach</summary>
          <Checks checks={rest} />
        </details>
      )}
      <details>
        <summary>The account that was checked</summary>
        <p className="muted small">{event.state}</p>
      </details>
    </Card>
  );
}
