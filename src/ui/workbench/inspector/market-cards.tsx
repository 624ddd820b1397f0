import type { JSX } from 'react';
import { describeMarketEvent } from '../../../agents/llm/recent';
import {
  describeCosts,
  describeDisturbances,
  describeGuardrails,
  describeRules,
} from '../../../exchange/describe-terms';
import type { Liquidation } from '../../../exchange/events';
import { termsOf } from '../../../exchange/terms';
import { VENUES } from '../../../exchange/venue';
import { countBefore } from '../../../market/time';
import { eventsOfType, type News } from '../../../run/events';
import type { Setup } from '../../../run/spec';
import { counted, percentText } from '../../../text';
import { Callout } from '../../shared/callout';
import { barTimeText, moneyText, returnText } from '../../shared/format';
import type { Scene } from '../selection';
import { Card } from './card';

export function BeforeTheOpen({
  scene: {
    run: { setup },
    events,
    step,
  },
}: {
  scene: Scene;
}): JSX.Element | null {
  const charges = eventsOfType(events, 'financing').flatMap(({ borrowFee, interest }) => [
    borrowFee > 0 && `Borrow fee on shorts since the last bar: ${moneyText(borrowFee, setup)}.`,
    interest > 0 && `Interest on borrowed cash since the last bar: ${moneyText(interest, setup)}.`,
  ]);
  const lines = [
    ...events.map((event) => describeMarketEvent(event, step, VENUES[setup.venue])),
    ...charges,
  ].filter(Boolean);
  if (lines.length === 0) return null;
  return (
    <Card title="Before the open">
      <p className="prose">{lines.join('\n')}</p>
    </Card>
  );
}

const KIND_NAMES: Record<News['kind'], string> = {
  news: 'News',
  earnings: 'Earnings',
  macro: 'Macro',
  block: 'Large order',
  '10-Q': 'Quarterly filing',
  '10-K': 'Annual filing',
};

export function NewsCard({ scene: { run, log, events, step } }: { scene: Scene }): JSX.Element | null {
  const items = eventsOfType(events, 'news');
  if (items.length === 0) return null;
  // A person who is still trading must not learn which news is real.
  const revealed = run.setup.agent.kind !== 'person' || run.status === 'finished';
  const about = ({ kind, symbols, time, effect }: News): string => {
    const late = step - countBefore(log.time, time);
    const truth = effect === 0 ? 'noise' : `moves the price ${returnText(effect ?? null)}`;
    return [
      [KIND_NAMES[kind], ...symbols.slice(0, 4)].join(' '),
      barTimeText(time, 0, run.setup.venue),
      late > 0 && `${counted(late, 'bar')} late`,
      revealed && effect !== undefined && `${truth} (the agent is not told that)`,
    ]
      .filter(Boolean)
      .join(' · ');
  };
  return (
    <Card title="News" aside={`${items.length} new`} closed={items.length > 3} gist={items[0].headline}>
      {items.map((item, place) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a wire may repeat an item
        <div key={place}>
          <p className="prose" title={item.summary}>
            {item.headline}
          </p>
          <p className="muted small">{about(item)}</p>
        </div>
      ))}
    </Card>
  );
}

const MOMENTS: Record<Liquidation['when'], string> = {
  open: 'At the open',
  bar: 'Within the bar',
  close: 'At the close',
};

export function LiquidationNotice({
  event: { when, equity, margin, leveragedOnly },
  setup,
}: {
  event: Liquidation;
  setup: Setup;
}): JSX.Element {
  return (
    <Callout tone="down">
      <p>
        <b>Liquidated.</b> {MOMENTS[when]}, equity fell to {moneyText(equity, setup)}. It has to stay above{' '}
        {percentText(setup.rules.liquidateAt)} of the margin in use, which was {moneyText(margin, setup)}. The
        venue closed every {leveragedOnly && 'leveraged '}position and released the margin.
      </p>
    </Callout>
  );
}

export function TermsCard({ setup }: { setup: Setup }): JSX.Element {
  const terms = termsOf(setup);
  const { maintenance, halts, timeouts } = setup.disturbances;
  const parts = {
    Rules: describeRules,
    Costs: describeCosts,
    Guardrails: describeGuardrails,
    Disturbances: describeDisturbances,
  };
  return (
    <Card title="Terms of this run" aside={terms.venue.name} closed>
      {Object.entries(parts).map(([title, describe]) => (
        <p key={title} className="small">
          <b>{title}.</b> {describe(terms).join(' ') || 'None.'}
        </p>
      ))}
      {maintenance + halts + timeouts > 0 && (
        <p className="muted small">
          The agent is not told the chances: maintenance {percentText(maintenance)} and halts{' '}
          {percentText(halts)} a bar, timeouts {percentText(timeouts)} of orders.
        </p>
      )}
    </Card>
  );
}
