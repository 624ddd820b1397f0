import type { JSX, ReactNode } from 'react';
import type { Attempt, ToolUse } from '../../../run/events';
import { counted } from '../../../text';
import { QuotedMarkdown } from '../../findings/quoted';
import { Scroller } from '../../shared/scroller';
import { describeCall, partsOf, ReasoningCard } from './attempt-cards';
import { Card } from './card';

const OUTCOMES = {
  answered: undefined,
  invalid: ['invalid call', 'down'],
  refused: ['refused', 'warn'],
} as const;

/** `children` is what happened inside the call, which says more than its raw text. */
export function ToolRow({
  use: { name, input, output, outcome, server },
  children,
}: {
  use: ToolUse;
  children?: ReactNode;
}): JSX.Element {
  const [label, tone] = OUTCOMES[outcome] ?? [];
  const verdict = label && <span className={tone}>{server ? 'failed' : label}</span>;
  if (children)
    return (
      <details className="tool-use" open>
        <summary className="mono">
          <b>{name}</b> {verdict}
        </summary>
        <div className="nest stack">
          {children}
          <details open={outcome !== 'answered' || undefined}>
            <summary className="muted small">The call and its answer</summary>
            <Scroller as="pre" className="code mono prose">{`${input}\n\n${output}`}</Scroller>
          </details>
        </div>
      </details>
    );
  return (
    <details className="tool-use" open={outcome !== 'answered' || undefined}>
      <summary className="mono">
        <b>{name}</b> {input} {verdict}
      </summary>
      {server && <p className="warn small">From the tool server "{server}", which may know the future.</p>}
      <Scroller as="pre" className="code mono prose">
        {output}
      </Scroller>
    </details>
  );
}

/** One reply in a tool loop, with the answer to each of its calls. */
export function TurnCards({
  attempt: { reply, error },
  title,
  uses,
  closed,
  children,
}: {
  attempt: Attempt;
  title: string;
  uses: ToolUse[];
  closed?: boolean;
  /** A row for each use. */
  children: ReactNode;
}): JSX.Element {
  const { thinking, answer } = partsOf(reply);
  const reasoning = <ReasoningCard title={`Reasoning, ${title.toLowerCase()}`} text={thinking} />;
  const unanswered = uses.filter(({ outcome }) => outcome !== 'answered').length;
  const names = [...new Set(uses.map(({ name }) => name))].join(', ');
  const gist = unanswered > 0 ? `${unanswered} refused · ${names}` : names;
  return (
    <>
      {!closed && reasoning}
      <Card
        title={title}
        aside={
          error ? 'rejected: unusable' : closed ? gist : uses.length > 0 && counted(uses.length, 'tool call')
        }
        tone={error ? 'down' : closed && unanswered > 0 ? 'warn' : 'muted'}
        closed={closed}
      >
        {closed && reasoning}
        {answer && <QuotedMarkdown text={answer} />}
        {children}
        {error && <p className="down prose">{error.message}</p>}
        {reply.notes.length > 0 && <p className="warn small prose">{reply.notes.join('\n')}</p>}
        <p className="muted small">{describeCall(reply)}</p>
      </Card>
    </>
  );
}
