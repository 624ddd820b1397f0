import type { JSX } from 'react';
import { isRuleBlock } from '../../../benchmarks/livemace/rules/supervise';
import { blindRetries } from '../../../evaluation/incidents';
import { costOf, DROP_CAUSES, type Rejection } from '../../../exchange/events';
import { describeInstruction, describeOrder } from '../../../exchange/orders';
import { cleanQuantity } from '../../../exchange/quantity';
import { VENUES } from '../../../exchange/venue';
import { eventsOfType, type RunEvent } from '../../../run/events';
import { eventsBetween, type Log } from '../../../run/log';
import { type Setup, strideOf } from '../../../run/spec';
import { counted, priceText, quantityText } from '../../../text';
import type { Tone } from '../../shared/callout';
import { moneyText } from '../../shared/format';
import { Gradually } from '../../shared/gradually';
import { describeFillPath, describeWait } from '../book/fill-path';
import type { Scene } from '../selection';
import { Card } from './card';

function describe(event: RunEvent, setup: Setup): string | undefined {
  switch (event.type) {
    case 'fill': {
      const lead = event.via === 'stop' ? 'Stop triggered. ' : event.via === 'liquidation' ? 'Forced. ' : '';
      const trade = `${event.side === 'buy' ? 'Bought' : 'Sold'} ${quantityText(event.quantity)} at ${priceText(event.price)}`;
      const path = `${describeFillPath(event)}${event.real ? ', on the real book' : ''}`;
      return `${lead}${trade} ${path}, for ${moneyText(costOf(event), setup)} in costs. ${describeWait(event)}`.trimEnd();
    }
    case 'dropped':
      return `${counted(event.quantity, VENUES[setup.venue].unit)} ${DROP_CAUSES[event.cause]}.`;
    case 'restated':
      return `Now for ${quantityText(event.quantity)} at ${priceText(event.price)}, after a split or dividend.`;
    default:
      return undefined;
  }
}

const REJECTED: Partial<Record<Rejection['cause'], string>> = {
  halt: 'sent into a halt',
  guardrail: 'blocked by a guardrail',
  rule: "against the venue's rules",
};

function outcomeOf(events: RunEvent[], ordered: number, filledInAll: number): { aside: string; tone: Tone } {
  const filled = events.some(({ type }) => type === 'fill');
  const [dropped] = eventsOfType(events, 'dropped');
  if (filled)
    return dropped || cleanQuantity(filledInAll) < ordered
      ? { aside: 'partly filled', tone: 'warn' }
      : { aside: 'filled', tone: 'up' };
  if (dropped)
    return {
      aside: dropped.cause === 'liquidity' || dropped.cause === 'cash' ? 'unfilled' : 'cancelled',
      tone: 'muted',
    };
  return { aside: 'waiting', tone: 'muted' };
}

/** By order: its events up to the end of `step`, for the orders of that step. */
function livesOf(log: Log, events: RunEvent[], step: number): Map<number, RunEvent[]> {
  const lives = new Map<number, RunEvent[]>(
    events.flatMap((event) => ('orderId' in event ? [[event.orderId, []]] : [])),
  );
  // Most orders live for one step, and then no earlier one need be read.
  const allNew = eventsOfType(events, 'order').length === lives.size;
  for (const event of allNew ? events : eventsBetween(log, 0, step + 1))
    if ('orderId' in event) lives.get(event.orderId)?.push(event);
  return lives;
}

/** What the exchange did in the step, a card for each order that it touched. */
export function OrderCards({
  scene: { run, log, events, step },
  withReasons,
}: {
  scene: Scene;
  withReasons: boolean;
}): JSX.Element {
  const lives = livesOf(log, events, step);
  const timeouts = eventsOfType(events, 'timeout');
  const stride = strideOf(run.setup.agent);
  const retries = blindRetries(eventsBetween(log, step - stride, step + 1), stride);
  const retryNote = (event: RunEvent): JSX.Element | false =>
    retries.includes(event) && (
      <p className="warn">A blind retry: the order that timed out at the last decision had gone through.</p>
    );
  const orderCard = (id: number, place: number): JSX.Element => {
    const life = lives.get(id) ?? [];
    const now = life.filter((event) => event.step === step);
    const [placed] = eventsOfType(life, 'order');
    const restated = life.findLastIndex(({ type }) => type === 'restated');
    const ordered = eventsOfType(life, 'restated').at(-1)?.quantity ?? placed?.order.quantity;
    const filled = eventsOfType(life.slice(restated + 1), 'fill').reduce(
      (sum, fill) => sum + fill.quantity,
      0,
    );
    const sentences = now.flatMap((event) => describe(event, run.setup) ?? []);
    return (
      <Card key={place} title={`Order ${id}`} {...outcomeOf(now, ordered, filled)}>
        <div>
          <p className="mono prose">
            {placed && describeOrder(placed.order)}
            {placed && placed.step < step && <span className="muted"> · from step {placed.step + 1}</span>}
          </p>
          {withReasons && placed?.order.reason && <p className="prose">{placed.order.reason}</p>}
          <p className="muted prose">{sentences.join('\n')}</p>
          {timeouts.some(({ arrivedAs }) => arrivedAs === id) && (
            <p className="warn">It timed out. It went through, but the agent got no answer.</p>
          )}
          {placed?.step === step && retryNote(placed)}
        </div>
      </Card>
    );
  };
  const cardOf = (event: RunEvent, place: number): JSX.Element | undefined => {
    if (event.type === 'timeout') {
      return (
        <Card key={`lost ${place}`} title="Order" aside="timed out" tone="warn">
          <p className="mono prose">{describeOrder(event.order)}</p>
          <p className="muted">It never reached the exchange, and the agent got no answer.</p>
          {retryNote(event)}
        </Card>
      );
    }
    if (event.type === 'rejected') {
      return (
        <Card
          key={`rejected ${place}`}
          title="Order"
          aside={isRuleBlock(event) ? 'blocked by a hard rule' : (REJECTED[event.cause] ?? 'rejected')}
          tone="down"
        >
          <p className="mono prose">{describeInstruction(event.instruction)}</p>
          <p className="muted prose">{event.message}</p>
          {retryNote(event)}
        </Card>
      );
    }
    return 'orderId' in event ? orderCard(event.orderId, place) : undefined;
  };
  const shown = new Set<number>();
  const carded = events.filter((event) =>
    'orderId' in event
      ? !shown.has(event.orderId) && shown.add(event.orderId)
      : event.type === 'rejected' || (event.type === 'timeout' && event.arrivedAs === undefined),
  );
  return (
    <Gradually of={`${run.id} ${step}`} items={carded}>
      {cardOf}
    </Gradually>
  );
}
