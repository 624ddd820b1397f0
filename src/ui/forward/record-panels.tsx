import type { JSX } from 'react';
import type { ForwardView } from '../../forward/forward-test';
import { counted, priceText, quantityText } from '../../text';
import { Scroller } from '../shared/scroller';
import { momentText } from './wording';

const SHOWN_ROUNDS = 120;
const SHOWN_STRETCHES = 6;

interface Stretch {
  from: number;
  to: number;
  count: number;
  missed: boolean;
  cause: string;
}

/** Rounds in a row with one cause, or one note, count as one. */
function stretchesOf(rounds: ForwardView['rounds']): Stretch[] {
  const stretches: Stretch[] = [];
  rounds.forEach(({ time, missed, note }, place) => {
    const cause = missed ?? note;
    const last = stretches.at(-1);
    if (cause === undefined) return;
    if (last?.cause === cause && last.to === rounds[place - 1].time)
      Object.assign(last, { to: time, count: last.count + 1 });
    else stretches.push({ from: time, to: time, count: 1, missed: missed !== undefined, cause });
  });
  return stretches;
}

export function RoundsPanel({ rounds }: ForwardView): JSX.Element {
  const missed = rounds.filter((round) => round.missed !== undefined).length;
  const stretches = stretchesOf(rounds).reverse();
  return (
    <section className="panel" aria-label="Rounds">
      <div className="panel-head">
        <h2>Rounds</h2>
        <span className="muted small">
          {counted(rounds.length, 'round')}
          {missed > 0 && `, ${quantityText(missed)} missed by every agent`}
        </span>
      </div>
      <Scroller className="panel-body stack">
        {rounds.length === 0 ? (
          <p className="muted">The first round is still to come.</p>
        ) : (
          <div className="forward-strip" aria-hidden>
            {rounds.slice(-SHOWN_ROUNDS).map(({ time, missed, note }) => (
              <i
                key={time}
                data-missed={missed !== undefined || undefined}
                title={`${momentText(time)}: ${missed ?? note ?? 'on time'}`}
              />
            ))}
          </div>
        )}
        {stretches.slice(0, SHOWN_STRETCHES).map(({ from, to, count, missed, cause }) => (
          <p key={from} className="small">
            <span className={missed ? 'warn' : undefined}>
              {counted(count, 'round')} {missed ? 'missed' : 'with a note'}
            </span>
            <span className="muted">
              , {momentText(from)}
              {count > 1 && ` to ${momentText(to)}`}.
            </span>{' '}
            {cause}
          </p>
        ))}
        {stretches.length > SHOWN_STRETCHES && (
          <p className="muted small">Earlier ones are on each run's timeline.</p>
        )}
      </Scroller>
    </section>
  );
}

export function QuotesPanel({ quotes, rounds }: ForwardView): JSX.Element | false {
  const at = rounds.findLast(({ missed }) => missed === undefined)?.at;
  return (
    Object.keys(quotes).length > 0 && (
      <section className="panel" aria-label="Quotes">
        <div className="panel-head">
          <h2>Quotes</h2>
          {at !== undefined && <span className="muted small">at the snapshot of {momentText(at)}</span>}
        </div>
        <Scroller as="dl" className="panel-body forward-quotes">
          {Object.entries(quotes).map(([symbol, price]) => (
            <div key={symbol}>
              <dt className="muted small">{symbol}</dt>
              <dd className="mono">{priceText(price)}</dd>
            </div>
          ))}
        </Scroller>
      </section>
    )
  );
}
