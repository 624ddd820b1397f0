import { useQuery } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import { engine } from '../../api/worker';
import { Messages, TextBlock } from '../shared/messages';

/** What a judge was sent and what it said, from the tape. */
export function JudgeExchange({ runId, answer }: { runId: string; answer: string }): JSX.Element {
  const [open, setOpen] = useState(false);
  const { data, error } = useQuery({
    queryKey: ['judge-answer', runId, answer],
    queryFn: () => engine.judgeAnswer(runId, answer),
    enabled: open,
    gcTime: 0,
  });
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary className="muted small">Request and reply</summary>
      {error && <p className="down">{error.message}</p>}
      {data && (
        <div className="stack">
          <Messages messages={data.messages} />
          <TextBlock label="judge" text={data.reply.text} />
        </div>
      )}
    </details>
  );
}
