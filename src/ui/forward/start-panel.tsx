import { useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import { forwardTests } from '../../api/forward';
import type { ForwardSpec } from '../../forward/plan';
import type { Forecast } from '../../run/forecast';
import { counted, decimal } from '../../text';
import { Figures } from '../experiments/parts';
import { Callout } from '../shared/callout';
import { Field } from '../shared/fields';
import { billText, compactText, expectedBillText } from '../shared/format';
import { navigate } from '../shared/route';
import { Scroller } from '../shared/scroller';
import { useDraft } from '../workbench/draft';
import { modelOf } from './entrants';
import { updateForm, useForm } from './form';
import { KeyNotices, useKeyTroubles } from './key-notices';
import type { Launch } from './use-launch';
import { feedsOf } from './wording';

interface AgentEstimateProps {
  name?: string;
  forecast: Forecast;
  roundsADay: number;
  day: string;
  cap: number | null;
}

function AgentEstimate({
  name,
  forecast: { dollars },
  roundsADay,
  day,
  cap,
}: AgentEstimateProps): JSX.Element {
  const rounds = dollars && cap !== null ? Math.floor(cap / dollars) : undefined;
  const days = Math.floor((rounds ?? 0) / roundsADay);
  return (
    <div className="small">
      <b className="prose">{name}</b>
      {dollars === null ? (
        <p className="warn">Its price is unknown, so no cap can hold. Enter it beside the model.</p>
      ) : (
        <p className="muted">
          {dollars === 0
            ? 'Free.'
            : `About ${billText(dollars)} a round, ${billText(dollars * roundsADay)} a ${day}.`}
          {rounds !== undefined &&
            ` Its cap lasts about ${days >= 2 ? counted(days, day) : counted(rounds, 'round')}.`}
        </p>
      )}
    </div>
  );
}

export function StartPanel({ market, fault, estimates, roundsADay = 0, spec }: Launch): JSX.Element {
  const { name, entries } = useForm();
  const draft = useDraft();
  const troubles = useKeyTroubles({
    connections: entries.flatMap((entry) => modelOf(entry, draft)?.connection ?? []),
    feeds: feedsOf(market),
  });
  const start = useMutation({
    async mutationFn(asked: ForwardSpec) {
      const { id } = await forwardTests.start(asked);
      updateForm({ name: '' });
      navigate({ screen: 'forward', testId: id });
    },
  });
  const day = market.coins.length > 0 ? 'day' : 'session';
  const forecasts = estimates?.flatMap(({ forecast }) => forecast ?? []) ?? [];
  const total = (part: keyof Forecast): number => forecasts.reduce((sum, one) => sum + (one[part] ?? 0), 0);
  const unpriced = forecasts.some(({ dollars }) => dollars === null);
  const bill = (rounds: number): string =>
    unpriced ? 'unknown' : expectedBillText(total('dollars') * rounds);
  const uncapped = unpriced || spec?.agents.some(({ spendCap }) => spendCap === null);
  const ready = spec && !troubles.some(({ missing }) => missing) && !start.isPending;
  return (
    <section className="panel launch" aria-label="Estimate" aria-busy={!spec && !fault}>
      <div className="panel-head">
        <h2>Estimate</h2>
      </div>
      <Scroller className="panel-body stack">
        {fault && <Callout tone="warn">{fault}</Callout>}
        {estimates && (
          <Figures
            figures={{
              [`Rounds a ${day}`]: decimal(roundsADay, 0, 2),
              'Tokens a round': compactText(total('inputTokens') + total('outputTokens')),
              'Bill a round': bill(1),
              [`Bill a ${day}`]: bill(roundsADay),
            }}
          />
        )}
        {estimates?.map(
          ({ name, forecast }, place) =>
            forecast && (
              <AgentEstimate
                key={name}
                {...{ name, forecast, roundsADay, day }}
                cap={entries[place]?.cap ?? null}
              />
            ),
        )}
        {forecasts.length > 0 && (
          <p className="muted small">
            The length of replies is a guess, and corrections add calls. An agent at its cap misses rounds
            until you raise it.
          </p>
        )}
        <KeyNotices troubles={troubles} />
      </Scroller>
      <div className="stack launch-foot">
        <p className="muted small">
          It goes on until you end it, but only while a tab of this site is open. No real order is ever sent.
        </p>
        <Field label="Name">
          {(id) => (
            <input
              id={id}
              value={name}
              maxLength={200}
              placeholder="Optional"
              onChange={({ target }) => updateForm({ name: target.value })}
            />
          )}
        </Field>
        {start.error && <Callout tone="down">{start.error.message}</Callout>}
        <button
          type="button"
          className="button primary"
          disabled={!ready}
          onClick={({ detail }) => detail < 2 && spec && start.mutate(spec)}
        >
          {start.isPending ? 'Reading the feeds…' : uncapped ? 'Start with no cap' : 'Start'}
        </button>
      </div>
    </section>
  );
}
