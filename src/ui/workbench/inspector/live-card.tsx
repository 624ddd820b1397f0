import type { JSX } from 'react';
import { useActivity } from '../../../api/activity';
import { eventsOfType } from '../../../run/events';
import type { RunRecord } from '../../../run/record';
import { quantityText } from '../../../text';
import { barTimeText, durationText } from '../../shared/format';
import { withToolCalls } from '../../shared/messages';
import { Scroller } from '../../shared/scroller';
import { shortened } from '../../shared/shortened';
import { useNow } from '../../shared/use-now';
import { partsOf } from './attempt-cards';

const DOING: Record<string, string> = {
  summary: 'Summing up at',
  filter: 'Choosing stocks at',
  warmUp: 'Warming up at',
  embedding: 'Embedding at',
  tool: 'Asking a tool server at',
};

function Countdown({ cause, until }: { cause: string; until: number }): JSX.Element {
  const now = useNow();
  return (
    <p className="warn">
      {cause}. Trying again in {durationText(until - now)}.
    </p>
  );
}

/** The reply that is streaming in. It keeps its height between calls, so the steps below stand still. */
export function LiveCard({ run }: { run: RunRecord }): JSX.Element | null {
  const activity = useActivity((all) => all[run.id]);
  if (!activity || run.setup.agent.kind !== 'llm') return null;

  const { call, events = [] } = activity.live ?? {};
  const { thinking, answer: words } = partsOf(call ?? { text: '', reasoning: '' });
  const answer = withToolCalls(
    words,
    call?.toolCalls?.map((made) => ({ ...made, input: shortened(made.input) })),
  );
  return (
    <section className="card live" aria-label="Live reply">
      <h3 className="row">
        <i className="pulse" />
        {call ? `${DOING[call.role] ?? 'Deciding'} step ${quantityText(call.step + 1)}` : 'Running'}
        {call && (
          <span className="card-aside push muted">
            {call.index > 0 && !DOING[call.role]
              ? `${run.setup.benchmark === 'sandbox' ? 'attempt' : 'call'} ${call.index + 1}${call.role === 'trader' ? '' : `, ${call.role}`}`
              : barTimeText(call.time, run.calendar.barMs, run.setup.venue)}
          </span>
        )}
      </h3>
      <Scroller className="live-body">
        <div className="stack">
          {eventsOfType(events, 'attempt').map(
            ({ index, error }, place) =>
              error && (
                <p key={index} className="down small prose">
                  Attempt {place + 1} was rejected. {error.message}
                </p>
              ),
          )}
          {call?.waiting && <Countdown {...call.waiting} />}
          {call && !call.waiting && !thinking && !answer && (
            <p className="muted">Waiting for {run.setup.agent.model}…</p>
          )}
          {thinking && <p className="prose">{thinking}</p>}
          {answer && <p className="mono prose">{answer}</p>}
        </div>
      </Scroller>
    </section>
  );
}
