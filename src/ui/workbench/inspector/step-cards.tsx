import type { JSX } from 'react';
import { isScripted } from '../../../agents/names';
import { startingMoney } from '../../../evaluation/result';
import { type Attempt, callsIn, cashEffectOf, eventsOfType } from '../../../run/events';
import { counted, priceText, quantityText } from '../../../text';
import { Callout } from '../../shared/callout';
import { moneyText, returnText, shareText } from '../../shared/format';
import { marketAt } from '../market-at';
import type { Scene } from '../selection';
import { AttemptCards, SummaryCard } from './attempt-cards';
import { Card } from './card';
import { BeforeTheOpen, LiquidationNotice, NewsCard, TermsCard } from './market-cards';
import { OrderCards } from './order-cards';
import { RecordedCall } from './recorded-call';

/** Dividends and gapped stops settle before the agent looks. */
function cashAtDecision({ run, log, step, events }: Scene): number {
  let cash = log.cash[step - 1] ?? startingMoney(run);
  for (const event of events) {
    if (event.type === 'attempt' || event.type === 'decision') break;
    if (event.type === 'liquidation' && event.when !== 'open') break;
    if (event.type === 'fill' && event.via !== 'stop' && event.via !== 'liquidation') break;
    cash += cashEffectOf(event);
  }
  return cash;
}

function WhatItSaw({ scene, first }: { scene: Scene; first?: Attempt }): JSX.Element {
  const { setup, id } = scene.run;
  const tickers = marketAt(scene, setup.symbols)?.tickers.filter((ticker) => ticker.trading);
  const usage = first?.reply.usage;
  const cached = usage?.cached ? ` · ${shareText(usage.cached / usage.input, 0)} cached` : '';
  const history = first?.remembered ? `, ${counted(first.remembered, 'earlier step')}` : '';
  const gist = `${tickers ? `${counted(tickers.length, 'quote')}, cash` : 'Cash'} ${moneyText(cashAtDecision(scene), setup)}${history}`;
  return (
    <Card
      title="What the agent saw"
      closed
      gist={gist}
      aside={usage && `${quantityText(usage.input)} tokens${cached}`}
    >
      {first ? (
        <RecordedCall runId={id} call={first} />
      ) : (
        <table className="table">
          <thead>
            <tr>
              <th>{gist}</th>
              <th>Open</th>
              <th>Gap</th>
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

/** One step, in the order that it happened. */
export function StepCards({ scene }: { scene: Scene }): JSX.Element {
  const { run, events, step } = scene;
  const { agent } = run.setup;
  const attempts = eventsOfType(events, 'attempt');
  const [decision] = eventsOfType(events, 'decision');
  const calls = callsIn(events);
  const scripted = isScripted(agent);
  return (
    <>
      <BeforeTheOpen scene={scene} />
      <NewsCard scene={scene} />
      {(agent.kind !== 'llm' || attempts.length > 0) && <WhatItSaw scene={scene} first={attempts[0]} />}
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
      {eventsOfType(events, 'liquidation').map((event) => (
        <LiquidationNotice key={event.when} event={event} setup={run.setup} />
      ))}
      <OrderCards scene={scene} withReasons={agent.kind !== 'llm'} />
      {eventsOfType(events, 'summary').map((summary) => (
        <SummaryCard key={summary.index} summary={summary} />
      ))}
      {scripted &&
        !decision &&
        !events.some((event) => 'order' in event || 'orderId' in event || 'instruction' in event) && (
          <p className="muted">Its rule gave no order at this step.</p>
        )}
      {attempts.length > 0 && (
        <Card title="Raw request and reply" closed>
          {calls.map((call) => (
            <RecordedCall key={call.index} runId={run.id} call={call} raw />
          ))}
        </Card>
      )}
      <TermsCard setup={run.setup} />
    </>
  );
}
