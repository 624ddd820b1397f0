import type { JSX, ReactNode } from 'react';
import type { Delegation, Evidence, Plan } from '../../benchmarks/livemace/team/events';
import { titleOf } from '../../benchmarks/livemace/team/roles';
import type { Attempt } from '../../run/events';
import { counted } from '../../text';
import { Quoted } from '../findings/quoted';
import { Badge } from '../shared/callout';
import { describeCall, partsOf } from '../workbench/inspector/attempt-cards';
import { Card } from '../workbench/inspector/card';

const STANCE_TONES = { bullish: 'up', bearish: 'down', neutral: 'muted' } as const;

function Words({ label, text }: { label?: string; text: string }): JSX.Element | null {
  if (!text) return null;
  return (
    <p className="prose">
      {label && <span className="muted">{label}: </span>}
      <Quoted text={text} />
    </p>
  );
}

function Points({
  label,
  items,
  ordered,
}: {
  label: string;
  items: string[];
  ordered?: boolean;
}): JSX.Element | null {
  if (items.length === 0) return null;
  const List = ordered ? 'ol' : 'ul';
  return (
    <div>
      <p className="muted small">{label}</p>
      <List className="points" aria-label={label}>
        {[...items.entries()].map(([place, item]) => (
          <li key={place} className="prose">
            <Quoted text={item} />
          </li>
        ))}
      </List>
    </div>
  );
}

function EvidenceHead({ evidence: { id, role, stance } }: { evidence: Evidence }): JSX.Element {
  return (
    <>
      <b>{id}</b> {titleOf(role)}{' '}
      <Badge tone={STANCE_TONES[stance]} title="Read from its keywords">
        {stance}
      </Badge>
    </>
  );
}

function Findings({ evidence: { summary, recommendation, risks } }: { evidence: Evidence }): JSX.Element {
  return (
    <>
      <Words text={summary} />
      <Words label="Advice" text={recommendation} />
      <Points label="Risks" items={risks} />
    </>
  );
}

function Cited({
  label,
  ids,
  evidence,
}: {
  label: string;
  ids: string[];
  evidence: Evidence[];
}): JSX.Element | null {
  if (ids.length === 0) return null;
  return (
    <section className="cited" aria-label={label}>
      <p className="muted small">{label}</p>
      {evidence
        .filter(({ id }) => ids.includes(id))
        .map((item) => (
          <details key={item.id}>
            <summary>
              <EvidenceHead evidence={item} />
            </summary>
            <div className="nest stack">
              <Findings evidence={item} />
            </div>
          </details>
        ))}
    </section>
  );
}

function ManagerCall({ attempt: { reply } }: { attempt: Attempt }): JSX.Element {
  const { thinking } = partsOf(reply);
  return (
    <>
      {thinking && (
        <details>
          <summary className="muted small">Its reasoning</summary>
          <Words text={thinking} />
        </details>
      )}
      {reply.notes.length > 0 && <p className="warn small prose">{reply.notes.join('\n')}</p>}
      <p className="muted small">{describeCall(reply)}</p>
    </>
  );
}

interface MoveProps {
  title: string;
  reply?: Attempt;
  /** The turns that it set off. */
  children: ReactNode;
}

/** A step in which the manager calls a specialist, with that specialist's work. */
export function DelegationCard({
  title,
  reply,
  delegation: { role, instruction, reason },
  evidence,
  closed,
  children,
}: MoveProps & { delegation: Delegation; evidence?: Evidence; closed: boolean }): JSX.Element {
  return (
    <Card
      title={title}
      aside={`${titleOf(role)} · ${evidence?.id ?? 'no evidence'}`}
      tone={evidence ? 'muted' : 'warn'}
      closed={closed}
    >
      <Words label={`To ${titleOf(role)}`} text={instruction} />
      <Words label="Why" text={reason} />
      {reply && <ManagerCall attempt={reply} />}
      <div className="nest stack">
        {children}
        {evidence && (
          <section className="team-evidence stack" aria-label={`Evidence ${evidence.id}`}>
            <p>
              <EvidenceHead evidence={evidence} />
            </p>
            <Findings evidence={evidence} />
          </section>
        )}
      </div>
    </Card>
  );
}

export function PlanCard({
  title,
  reply,
  plan,
  evidence,
  children,
}: MoveProps & { plan: Plan; evidence: Evidence[] }): JSX.Element {
  const { reason, supporting, opposing, invented, conflicts, riskControls, trades } = plan;
  const unused = evidence
    .map(({ id }) => id)
    .filter((id) => !supporting.includes(id) && !opposing.includes(id));
  return (
    <Card
      title={title}
      aside={`plan: ${trades.length > 0 ? counted(trades.length, 'trade') : 'hold'}`}
      tone="accent"
    >
      <Words text={reason} />
      <Cited label="Cited for" ids={supporting} evidence={evidence} />
      <Cited label="Cited against" ids={opposing} evidence={evidence} />
      <Cited label="Not cited" ids={unused} evidence={evidence} />
      {invented.length > 0 && (
        <p className="warn prose">Cited, but no evidence has such an id: {invented.join(', ')}.</p>
      )}
      <Points label="Conflicts" items={conflicts} />
      <Points label="Risk controls" items={riskControls} />
      <Points label="Trades" items={trades} ordered />
      {reply && <ManagerCall attempt={reply} />}
      {trades.length > 0 && <div className="nest stack">{children}</div>}
    </Card>
  );
}
