import type { JSX } from 'react';
import type { Attempt, ToolUse } from '../../../run/events';
import { counted } from '../../../text';
import { QuotedMarkdown } from '../../findings/quoted';
import { describeCall, partsOf, ReasoningCard } from './attempt-cards';
import { Card } from './card';

const OUTCOMES = {
  answered: undefined,
  invalid: ['invalid call', 'down'],
  refused: ['refused', 'warn'],
} as const;

function ToolRow({ use: { name, input, output, outcome, server } }: { use: ToolUse }): JSX.Element {
  const [label, tone] = OUTCOMES[outcome] ?? [];
  return (
    <details className="tool-use" open={outcome !== 'answered' || undefined}>
      <summary className="mono">
        <b>{name}</b> {input} {label && <span className={tone}>{server ? 'failed' : label}</span>}
      </summary>
      {server && <p className="warn small">From the tool server "{server}", which may know the future.</p>}
      <pre className="code mono prose">{output}</pre>
    </details>
  );
}

/** One reply in a tool loop, with the answer to each of its calls. */
export function TurnCards({
  attempt: { reply, error },
  title,
  uses,
}: {
  attempt: Attempt;
  title: string;
  uses: ToolUse[];
}): JSX.Element {
  const { thinking, answer } = partsOf(reply);
  return (
    <>
      <ReasoningCard title={`Reasoning, ${title.toLowerCase()}`} text={thinking} />
      <Card
        title={title}
        aside={error ? 'rejected: unusable' : uses.length > 0 && counted(uses.length, 'tool call')}
        tone={error ? 'down' : 'muted'}
      >
        {answer && <QuotedMarkdown text={answer} />}
        {uses.map((use, place) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a reply may repeat a call
          <ToolRow key={place} use={use} />
        ))}
        {error && <p className="down prose">{error.message}</p>}
        {reply.notes.length > 0 && <p className="warn small prose">{reply.notes.join('\n')}</p>}
        <p className="muted small">{describeCall(reply)}</p>
      </Card>
    </>
  );
}
