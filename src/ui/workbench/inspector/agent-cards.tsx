import type { JSX, ReactNode } from 'react';
import { BENCHMARKS } from '../../../benchmarks/catalogue';
import { eventsOfType, type RunEvent, type Study } from '../../../run/events';
import { counted, quantityText } from '../../../text';
import { Quoted, QuotedMarkdown } from '../../findings/quoted';
import { AuditCard } from '../../livemace/audit-card';
import { MemoryCard } from '../../livemace/memory-card';
import { type MoveNode, nest, type StepNode, type TurnNode } from '../../livemace/nesting';
import { RoutingCard } from '../../livemace/routing-card';
import { DelegationCard, PlanCard } from '../../livemace/team-cards';
import { Scroller } from '../../shared/scroller';
import type { Scene } from '../selection';
import { AttemptCards, partsOf, ReasoningCard } from './attempt-cards';
import { nameOfCall } from './call-names';
import { Card } from './card';
import { RecallCard, ReflectionCard } from './memory-cards';
import { RecordedCall } from './recorded-call';
import { ToolRow, TurnCards } from './tool-cards';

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
          <Scroller className="reasoning long">
            <QuotedMarkdown text={answer} />
          </Scroller>
        </Card>
      )}
    </>
  );
}

/** Beyond this many turns, only the first and the last few start open. */
const MANY_TURNS = 12;
const OPEN_AT_EACH_END = 2;

function foldedAmong(nodes: StepNode[]): Set<StepNode> {
  const turns = nodes.filter(({ kind }) => kind === 'turn' || kind === 'move');
  return new Set(turns.length > MANY_TURNS ? turns.slice(OPEN_AT_EACH_END, -OPEN_AT_EACH_END) : []);
}

/** What the agent read, thought and answered in a step, in its order. */
export function AgentCards({ scene: { run, events } }: { scene: Scene }): JSX.Element {
  const { usesTools, id } = BENCHMARKS[run.setup.benchmark].scaffold;
  const attempts = eventsOfType(events, 'attempt');
  const anomalies = eventsOfType(events, 'note').filter(({ kind }) => kind === 'anomaly');
  const nodes = nest(events);
  const folded = foldedAmong(id === 'ai-trader' ? [] : nodes);

  const inner = (inside: StepNode[]): ReactNode => inside.map((node, place) => nodeCards(node, place, true));
  const turnCards = ({ event: attempt, uses }: TurnNode, key: string, closed: boolean): JSX.Element => {
    const title = nameOfCall(attempt, events, run.setup);
    if (usesTools || uses.length > 0)
      return (
        <TurnCards
          key={key}
          attempt={attempt}
          title={title}
          uses={uses.map(({ event }) => event)}
          closed={closed}
        >
          {inner(uses)}
        </TurnCards>
      );
    const toldElsewhere = attempt.role === 'filter' || (id === 'investorbench' && attempt.role === 'test');
    return <AttemptCards key={key} attempt={attempt} title={title} closed={closed || toldElsewhere} />;
  };
  const moveCard = (
    { event, reply, evidence, inside }: MoveNode,
    key: string,
    closed: boolean,
  ): JSX.Element => {
    const move = { reply, title: reply ? nameOfCall(reply, events, run.setup) : 'Manager' };
    return event.type === 'plan' ? (
      <PlanCard key={`plan ${key}`} {...move} plan={event} evidence={eventsOfType(events, 'evidence')}>
        {inner(inside)}
      </PlanCard>
    ) : (
      <DelegationCard key={key} {...move} delegation={event} evidence={evidence} closed={closed}>
        {inner(inside)}
      </DelegationCard>
    );
  };
  const nodeCards = (node: StepNode, place: number, nested: boolean): JSX.Element | false => {
    const closed = nested || folded.has(node);
    // A card keeps its state from step to step, unless it should now start otherwise.
    const key = `${place} ${closed}`;
    switch (node.kind) {
      case 'turn':
        return turnCards(node, key, closed);
      case 'move':
        return moveCard(node, key, closed);
      case 'use':
        return (
          <ToolRow key={key} use={node.event}>
            {node.inside.length > 0 && inner(node.inside)}
          </ToolRow>
        );
      case 'event':
        return cardsOf(node.event, place);
    }
  };
  const cardsOf = (event: RunEvent, place: number): JSX.Element | false => {
    switch (event.type) {
      case 'memory':
        return <MemoryCard key={place} event={event} />;
      case 'routing':
        return <RoutingCard key={place} event={event} />;
      case 'audit':
        return <AuditCard key={place} event={event} />;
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
          <Scroller as="p" className="prose reasoning short">
            {anomalies.map(({ text }) => text).join('\n')}
          </Scroller>
        </Card>
      )}
      {nodes.map((node, place) => nodeCards(node, place, false))}
    </>
  );
}
