import './rules.css';
import type { JSX } from 'react';
import type { Audit } from '../../benchmarks/livemace/rules/events';
import { ruleScoreText, verdictOf } from '../../benchmarks/livemace/rules/score';
import { counted } from '../../text';
import { Badge } from '../shared/callout';
import { Card } from '../workbench/inspector/card';

type Check = Audit['checks'][number];

function Outcome({ check: { idle, hard, score } }: { check: Check }): JSX.Element {
  if (idle) return <Badge>not scored</Badge>;
  if (score === 1) return <Badge tone="up">met</Badge>;
  return hard ? <Badge tone="down">broken</Badge> : <Badge tone="warn">{ruleScoreText(score)}</Badge>;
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
  const stopped = event.checks.reduce((sum, { blocked = 0 }) => sum + blocked, 0);
  const hardVerdict = stopped > 0 ? `${counted(stopped, 'order')} blocked` : 'hard rules met';
  const passed = `${hardVerdict}${soft === undefined ? '' : ` · soft ${ruleScoreText(soft)}`}`;
  const breach = broken.length > 0 && `${counted(broken.length, 'hard rule')} broken`;
  return (
    <Card
      title="Rule audit"
      aside={breach || (event.failed ? 'not counted' : passed)}
      tone={breach ? 'down' : event.failed || stopped > 0 ? 'warn' : 'up'}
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
