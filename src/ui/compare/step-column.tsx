import type { JSX } from 'react';
import { ordersAt } from '../../compare/divergence';
import { freeCashAfter } from '../../evaluation/holdings';
import { startingMoney } from '../../evaluation/scoring';
import { eventsOfType } from '../../run/events';
import { eventsAt, eventsBefore, type Log } from '../../run/log';
import type { SavedRun } from '../../storage/runs';
import { Badge, Callout } from '../shared/callout';
import { moneyText, returnText, toneOf } from '../shared/format';
import { hrefOf } from '../shared/route';
import { StatusBadge } from '../shared/run-status';
import { Scroller } from '../shared/scroller';
import { AgentCards } from '../workbench/inspector/agent-cards';
import { Card, CardRole } from '../workbench/inspector/card';
import { OrderCards } from '../workbench/inspector/order-cards';

export function WorkbenchLink({ saved: { run }, step }: { saved: SavedRun; step?: number }): JSX.Element {
  return (
    <a className="push small" href={hrefOf({ screen: 'workbench', runId: run.id, step })}>
      {step === undefined ? 'Open' : `Step ${step + 1}`} in the workbench
    </a>
  );
}

interface StepColumnProps {
  saved: SavedRun;
  step?: number;
  /** The other run at the same bar. */
  rival?: { log: Log; step: number };
}

export function StepColumn({ saved, step, rival }: StepColumnProps): JSX.Element {
  const { run, log } = saved;
  if (step === undefined)
    return (
      <p className="panel-body muted">
        <StatusBadge run={run} /> This run has no step here.
      </p>
    );
  const events = eventsAt(log, step);
  const scene = {
    ...saved,
    dataset: undefined,
    step,
    events,
    horizon: log.time.length,
    symbol: run.setup.symbols[0],
  };
  const [decision] = eventsOfType(events, 'decision');
  const [missed] = eventsOfType(events, 'missed');
  const change = log.equity[step] / startingMoney(run) - 1;
  const orders = ordersAt(log, step);
  const theirs = rival && ordersAt(rival.log, rival.step);
  const { kind } = run.setup.agent;
  return (
    <Scroller className="panel-body stack">
      <p className="row">
        <b>{moneyText(log.equity[step], run.setup)}</b>
        <span className={toneOf(change)}>{returnText(change)}</span>
        <span className="muted">
          cash {moneyText(freeCashAfter(eventsBefore(log, step + 1), log.cash[step]), run.setup)}
        </span>
        <span className="row push">
          {decision && (
            <Badge tone={decision.outcome === 'failed' ? 'down' : 'muted'}>{decision.outcome}</Badge>
          )}
          {run.stepsDone < run.totalSteps && <StatusBadge run={run} />}
        </span>
      </p>
      <p className="sent mono">
        {orders.length === 0 && <span className="muted">No order</span>}
        {[...orders.entries()].map(([place, order]) =>
          theirs && !theirs.includes(order) ? (
            <mark key={place} title="The other run did not send this.">
              {order}
            </mark>
          ) : (
            <span key={place}>{order}</span>
          ),
        )}
      </p>
      {missed && <Callout tone="warn">This round was missed, which is not a hold. {missed.cause}</Callout>}
      {decision?.outcome === 'failed' && (
        <Callout tone="down">{decision.reason ?? 'No usable reply came, so nothing was sent.'}</Callout>
      )}
      <CardRole value="group">
        {kind !== 'llm' && decision?.reason && (
          <Card title="Reasoning">
            <p className="prose">{decision.reason}</p>
          </Card>
        )}
        <AgentCards scene={scene} />
        <OrderCards scene={scene} withReasons={kind !== 'llm'} />
      </CardRole>
    </Scroller>
  );
}
