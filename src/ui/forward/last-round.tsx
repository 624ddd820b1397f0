import type { JSX } from 'react';
import { costOf, DROP_CAUSES, type Fill } from '../../exchange/events';
import { describeInstruction, describeOrder } from '../../exchange/orders';
import type { ForwardEntrant, ForwardView } from '../../forward/forward-test';
import { eventsOfType, type RunEvent } from '../../run/events';
import type { Setup } from '../../run/spec';
import { counted, priceText } from '../../text';
import { Swatch } from '../compare/swatch';
import { Badge } from '../shared/callout';
import { moneyText, sizeText } from '../shared/format';
import { hrefOf } from '../shared/route';
import { describeFillPath, describeWait } from '../workbench/book/fill-path';

const SHOWN_FILLS = 3;

function FillLine({ fill, setup }: { fill: Fill; setup: Setup }): JSX.Element {
  return (
    <div>
      <p className="row">
        <span className="mono">
          {fill.side === 'buy' ? 'Bought' : 'Sold'} {sizeText(fill.quantity)} {fill.symbol} at{' '}
          {priceText(fill.price)}
        </span>
        {fill.real ? <Badge tone="up">real book</Badge> : fill.book && <Badge>modelled book</Badge>}
      </p>
      <p className="muted small">
        Filled {describeFillPath(fill)}, for {moneyText(costOf(fill), setup)} in costs.{' '}
        {fill.real && fill.real.lateMs > 0 && describeWait(fill)}
      </p>
    </div>
  );
}

function Happening({
  event,
  round,
  setup,
}: {
  event: RunEvent;
  round: RunEvent[];
  setup: Setup;
}): JSX.Element | undefined {
  switch (event.type) {
    case 'missed':
      return <p className="warn prose">{event.cause}</p>;
    case 'decision':
      return event.reason ? <p className="muted prose forward-reason">{event.reason}</p> : undefined;
    case 'fill':
      return <FillLine fill={event} setup={setup} />;
    case 'rejected':
      return (
        <p className="down small prose">
          Rejected: {describeInstruction(event.instruction)}. {event.message}
        </p>
      );
    case 'dropped':
      return (
        <p className="muted small">
          Of order {event.orderId}, {sizeText(event.quantity)} {DROP_CAUSES[event.cause]}.
        </p>
      );
    case 'order':
      return eventsOfType(round, 'fill').some(({ orderId }) => orderId === event.orderId) ? undefined : (
        <p className="mono prose">
          Order {event.orderId}: {describeOrder(event.order)}
        </p>
      );
    default:
      return undefined;
  }
}

const TONES = {
  missed: 'warn',
  failed: 'down',
  traded: 'accent',
  held: 'muted',
  'no order': 'muted',
} as const;

function outcomeOf(round: RunEvent[]): keyof typeof TONES {
  const has = (wanted: RunEvent['type']): boolean => round.some(({ type }) => type === wanted);
  if (has('missed')) return 'missed';
  return eventsOfType(round, 'decision').at(-1)?.outcome ?? (has('order') ? 'traded' : 'no order');
}

const isModel = ({ run }: ForwardEntrant): boolean => run.setup.agent.kind === 'llm';

function AgentRound({ entrant, place }: { entrant: ForwardEntrant; place: number }): JSX.Element {
  const { run, log, lastRound, deciding } = entrant;
  const outcome = outcomeOf(lastRound);
  const step = lastRound.at(0)?.step;
  const played = step !== undefined || log.time.length > run.setup.warmUpSteps;
  const folded = isModel(entrant) ? [] : eventsOfType(lastRound, 'fill').slice(SHOWN_FILLS);
  const isFolded = new Set<RunEvent>(folded);
  const line = (event: RunEvent): JSX.Element => (
    <Happening key={lastRound.indexOf(event)} event={event} round={lastRound} setup={run.setup} />
  );
  return (
    <li className="stack">
      <h3 className="row">
        <Swatch place={place} />
        <span className="clip">{run.name}</span>
        {played && <Badge tone={TONES[outcome]}>{outcome}</Badge>}
        {step !== undefined && (
          <a className="push small" href={hrefOf({ screen: 'workbench', runId: run.id, step })}>
            Inspect
          </a>
        )}
      </h3>
      {!played && <p className="muted">{deciding ? 'It is at its first decision.' : 'No round yet.'}</p>}
      {lastRound.filter((event) => !isFolded.has(event)).map(line)}
      {folded.length > 0 && (
        <details>
          <summary className="muted small">{counted(folded.length, 'more fill')}</summary>
          {folded.map(line)}
        </details>
      )}
    </li>
  );
}

export function LastRound({ entrants }: ForwardView): JSX.Element {
  const modelsFirst = [...entrants].sort((a, b) => Number(isModel(b)) - Number(isModel(a)));
  return (
    <section className="panel" aria-label="Last round">
      <div className="panel-head">
        <h2>Last round</h2>
      </div>
      <ul className="forward-round">
        {modelsFirst.map((entrant) => (
          <AgentRound key={entrant.run.id} entrant={entrant} place={entrants.indexOf(entrant)} />
        ))}
      </ul>
    </section>
  );
}
