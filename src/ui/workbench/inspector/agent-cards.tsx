import type { JSX } from 'react';
import { BENCHMARKS } from '../../../benchmarks/catalogue';
import { type Attempt, eventsOfType, type RunEvent, type Study, type ToolUse } from '../../../run/events';
import { counted, quantityText } from '../../../text';
import { Quoted, QuotedMarkdown } from '../../findings/quoted';
import type { Scene } from '../selection';
import { AttemptCards, partsOf, ReasoningCard } from './attempt-cards';
import { nameOfCall } from './call-names';
import { Card } from './card';
import { RecallCard, ReflectionCard } from './memory-cards';
import { RecordedCall } from './recorded-call';
import { TurnCards } from './tool-cards';

function StudyCard({ study: { symbols, reasons }, failed }: { study: Study; failed: boolean }): JSX.Element {
  return (
    <Card title="Stocks to study" aside={counted(symbols.length, 'stock')}>
      {failed && <p className="warn">The choice could not be read, so every stock is studied.</p>}
      {symbols.length === 0 && <p className="muted">None, so the decision gets no fundamentals.</p>}
      {!failed &&
        symbols.map((symbol) => (
          <p key={symbol} className="prose">
            <b>{symbol}</b> <Quoted text={reasons[symbol]} />
          </p>
        ))}
    </Card>
  );
}

function RecordedWords({ text }: { text: string }): JSX.Element {
  const { thinking, answer } = partsOf({ text, reasoning: '' });
  return (
    <>
      <ReasoningCard title="Thinking" text={thinking} closed={answer !== ''} />
      {answer && (
        <Card title="Reasoning" aside="the model's own words">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
          <div className="reasoning long" tabIndex={0}>
            <QuotedMarkdown text={answer} />
          </div>
        </Card>
      )}
    </>
  );
}

/** The answers that stand between a reply and the next. */
function usesAfter(events: RunEvent[], place: number): ToolUse[] {
  const next = events.findIndex((event, later) => later > place && event.type === 'attempt');
  return eventsOfType(events.slice(place, next < 0 ? undefined : next), 'tool');
}

/** What the agent read, thought and answered in a step, in its order. */
export function AgentCards({ scene: { run, events } }: { scene: Scene }): JSX.Element {
  const { usesTools, id } = BENCHMARKS[run.setup.benchmark].scaffold;
  const attempts = eventsOfType(events, 'attempt');
  const anomalies = eventsOfType(events, 'note').filter(({ kind }) => kind === 'anomaly');

  const attemptCards = (attempt: Attempt, place: number): JSX.Element => {
    const title = nameOfCall(attempt, events, run.setup);
    if (usesTools)
      return <TurnCards key={place} attempt={attempt} title={title} uses={usesAfter(events, place)} />;
    const closed = attempt.role === 'filter' || (id === 'investorbench' && attempt.role === 'test');
    return <AttemptCards key={place} attempt={attempt} title={title} closed={closed} />;
  };
  const cardsOf = (event: RunEvent, place: number): JSX.Element | false => {
    switch (event.type) {
      case 'attempt':
        return attemptCards(event, place);
      case 'study': {
        const decision = attempts.find(({ role }) => role === 'decision');
        return (
          <div key={place} className="stack">
            <StudyCard study={event} failed={attempts[0]?.error !== undefined} />
            {decision && (
              <Card
                title="What it saw for the decision"
                aside={`${quantityText(decision.reply.usage.input)} tokens`}
                closed
              >
                <RecordedCall runId={run.id} call={decision} />
              </Card>
            )}
          </div>
        );
      }
      case 'recall':
        return (
          <RecallCard key={place} recall={event} cited={eventsOfType(events, 'reflection')[0]?.cited ?? []} />
        );
      case 'reflection':
        return <ReflectionCard key={place} reflection={event} />;
      case 'decision':
        return (
          id === 'investorbench' &&
          attempts.length > 0 &&
          event.outcome !== 'failed' && (
            <Card key={place} title="Decision">
              <p className="prose">
                <Quoted text={event.reason} />
              </p>
            </Card>
          )
        );
      case 'note':
        if (event.kind === 'reasoning') return <RecordedWords key={place} text={event.text} />;
        return (
          event.kind === 'remark' && (
            <p key={place} className="warn prose">
              {event.text}
            </p>
          )
        );
      default:
        return false;
    }
  };
  return (
    <>
      {anomalies.length > 0 && (
        <Card title="Anomalies in the record" aside={anomalies.length} tone="warn">
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
          <p className="prose reasoning short" tabIndex={0}>
            {anomalies.map(({ text }) => text).join('\n')}
          </p>
        </Card>
      )}
      {events.map(cardsOf)}
    </>
  );
}
