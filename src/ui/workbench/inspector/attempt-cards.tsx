import type { JSX } from 'react';
import { splitThinking } from '../../../agents/llm/thinking';
import { describeInstruction } from '../../../exchange/orders';
import type { Reply } from '../../../models/reply';
import type { Attempt, Summary } from '../../../run/events';
import { quantityText } from '../../../text';
import { Quoted } from '../../findings/quoted';
import { billText, latencyText } from '../../shared/format';
import { Scroller } from '../../shared/scroller';
import { shortened } from '../../shared/shortened';
import { Card } from './card';

/** Reasoning comes in a field of its own, or between think tags. */
export function partsOf({ text, reasoning }: Pick<Reply, 'text' | 'reasoning'>): {
  thinking: string;
  answer: string;
} {
  const { thinking, answer } = splitThinking(text);
  return {
    thinking: shortened([reasoning.trim(), thinking].filter(Boolean).join('\n')),
    answer: shortened(answer),
  };
}

const ERROR_NAMES = { schema: 'rejected: unusable', arithmetic: 'rejected: beyond its means' };

export function describeCall({ usage, latencyMs, dollars, reused }: Reply): string {
  const thought = usage.reasoning > 0 ? ` (${quantityText(usage.reasoning)} reasoning)` : '';
  const tokens = `${usage.estimated ? 'about ' : ''}${quantityText(usage.input)} tokens in, ${quantityText(usage.output)} out${thought}`;
  const bill = reused ? 'from an earlier tape, free' : dollars === null ? 'price unknown' : billText(dollars);
  return `${tokens} · ${latencyText(latencyMs)} · ${bill}`;
}

export function ReasoningCard({
  title,
  text,
  closed,
}: {
  title: string;
  text: string;
  closed?: boolean;
}): JSX.Element | null {
  if (!text) return null;
  return (
    <Card title={title} closed={closed}>
      <Scroller as="p" className="prose reasoning">
        {text}
      </Scroller>
    </Card>
  );
}

interface AttemptProps {
  attempt: Attempt;
  title: string;
  /** Where another card says what it came to. */
  closed?: boolean;
}

export function AttemptCards({
  attempt: { reply, instructions, error },
  title,
  closed,
}: AttemptProps): JSX.Element {
  const { thinking, answer } = partsOf(reply);
  return (
    <>
      <ReasoningCard
        title={title === 'Attempt 1' ? 'Reasoning' : `Reasoning, ${title.toLowerCase()}`}
        text={thinking}
      />
      <Card
        title={title}
        closed={closed && !error}
        aside={error ? ERROR_NAMES[error.kind] : 'accepted'}
        tone={error ? 'down' : 'up'}
      >
        {instructions.map((instruction, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a reply may repeat an order
          <div key={place}>
            {!(instruction.action === 'hold' && instructions.length > 1 && instruction.reason) && (
              <p className="mono prose">{describeInstruction(instruction)}</p>
            )}
            {instruction.reason && (
              <p className="prose">
                <Quoted text={instruction.reason} />
              </p>
            )}
          </div>
        ))}
        {instructions.length === 0 && answer && (
          <Scroller as="pre" className="code mono prose">
            <Quoted text={answer} />
          </Scroller>
        )}
        {error && (
          <p className="down prose">
            {error.message} <span className="muted">({error.kind} error)</span>
          </p>
        )}
        {instructions.length > 0 && (
          <details>
            <summary className="muted small">The reply as written</summary>
            <Scroller as="pre" className="code mono prose">
              {answer}
            </Scroller>
          </details>
        )}
        {reply.notes.length > 0 && <p className="warn small prose">{reply.notes.join('\n')}</p>}
        <p className="muted small">{describeCall(reply)}</p>
      </Card>
    </>
  );
}

export function SummaryCard({ summary: { reply, error } }: { summary: Summary }): JSX.Element {
  return (
    <Card
      title="Rolling summary"
      aside={error ? 'not used' : 'replaces the earlier steps'}
      tone={error ? 'down' : 'muted'}
    >
      <p className="prose">{partsOf(reply).answer}</p>
      {error && (
        <p className="down prose">
          {error} The steps stay in the context, and it is asked again after the next.
        </p>
      )}
      <p className="muted small">{describeCall(reply)}</p>
    </Card>
  );
}
