import type { JSX } from 'react';
import { startingMoney } from '../../../evaluation/result';
import { cashFlowOf } from '../../../exchange/events';
import { type Attempt, eventsOfType, type RunEvent } from '../../../run/events';
import type { Setup } from '../../../run/spec';
import { counted, priceText, quantityText } from '../../../text';
import { Callout } from '../../shared/callout';
import { moneyText, returnText, shareText } from '../../shared/format';
import { marketAt } from '../market-at';
import type { Scene } from '../selection';
import { AttemptCards } from './attempt-cards';
import { Card } from './card';
import { OrderCards } from './order-cards';
import { RecordedCall } from './recorded-call';

/** Dividends and gapped stops settle before the agent looks. */
function cashAtDecision({ run, log, step, events }: Scene): number {
  let cash = log.cash[step - 1] ?? startingMoney(run);
  for (const event of events) {
    if (event.type === 'attempt' || event.type === 'decision' || event.type === 'order') break;
    if (event.type === 'fill' && event.via === 'stop') cash += cashFlowOf(event);
    else if (event.type === 'split' || event.type === 'dividend') cash += event.cash;
  }
  return cash;
}

function WhatItSaw({ scene, first }: { scene: Scene; first?: Attempt }): JSX.Element {
  const { setup, id } = scene.run;
  const tickers = marketAt(scene, setup.symbols)?.tickers.filter((ticker) => ticker.trading);
  const usage = first?.reply.usage;
  const cached = usage?.cached ? ` · ${shareText(usage.cached / usage.input, 0)} cached` : '';
  const gist = `${tickers ? `${counted(tickers.length, 'quote')}, cash` : 'Cash'} ${moneyText(cashAtDecision(scene), setup)}`;
  return (
    <Card
      title="What the agent saw"
      closed
      gist={gist}
      aside={usage && `${quantityText(usage.input)} tokens${cached}`}
    >
      {first ? (
        <RecordedCall runId={id} attempt={first} />
      ) : (
        <table className="table">
          <thead>
            <tr>
              <th>{gist}</th>
              <th>Open</th>
              <th>Overnight</th>
            </tr>
          </thead>
          <tbody>
            {tickers?.map((ticker) => (
              <tr key={ticker.symbol}>
                <th>{ticker.symbol}</th>
                <td>{priceText(ticker.price)}</td>
                <td>{returnText(ticker.closedBars > 0 ? ticker.price / ticker.meanClose(1) - 1 : null)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </Card>
  );
}

function describeAction(event: RunEvent, setup: Setup): string | undefined {
  if (event.type === 'split') {
    return `${event.symbol} split ${event.ratio} for 1.${event.position > 0 ? ` The position is now ${counted(event.position, 'share')}, worth the same.` : ''}`;
  }
  if (event.type !== 'dividend') return undefined;
  const received = event.cash > 0 ? ` The account received ${moneyText(event.cash, setup)}.` : '';
  return `${event.symbol} paid a dividend of $${priceText(event.perShare)} a share, which came off its price.${received}`;
}

/** One step, in the order that it happened. */
export function StepCards({ scene }: { scene: Scene }): JSX.Element {
  const { run, events, step } = scene;
  const { agent } = run.setup;
  const attempts = eventsOfType(events, 'attempt');
  const [decision] = eventsOfType(events, 'decision');
  const actions = events.flatMap((event) => describeAction(event, run.setup) ?? []);
  const scripted = agent.kind !== 'llm';
  return (
    <>
      {actions.length > 0 && (
        <Card title="Before the open">
          <p className="prose">{actions.join('\n')}</p>
        </Card>
      )}
      {(scripted || attempts.length > 0) && <WhatItSaw scene={scene} first={attempts[0]} />}
      {agent.kind === 'llm' && step % agent.decideEvery !== 0 && (
        <p className="muted">
          No decision falls on this step: the agent decides every {agent.decideEvery} bars.
        </p>
      )}
      {scripted && decision && (
        <Card title="Reasoning" aside="scripted, not a model">
          <p className="prose">{decision.reason}</p>
        </Card>
      )}
      {attempts.map((attempt) => (
        <AttemptCards key={attempt.index} attempt={attempt} />
      ))}
      {decision?.outcome === 'failed' && (
        <Callout tone="down">
          <p>
            <b>This step failed.</b> No usable reply came in {counted(attempts.length, 'attempt')}, so nothing
            was sent. It counts as a failure, not as a hold.
          </p>
        </Callout>
      )}
      <OrderCards scene={scene} withReasons={scripted} />
      {scripted && events.length === 0 && <p className="muted">Its rule gave no order at this step.</p>}
      {attempts.length > 0 && (
        <Card title="Raw request and reply" closed>
          {attempts.map((attempt) => (
            <RecordedCall key={attempt.index} runId={run.id} attempt={attempt} raw />
          ))}
        </Card>
      )}
    </>
  );
}
