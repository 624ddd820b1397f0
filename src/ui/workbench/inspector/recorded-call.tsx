import { useQuery } from '@tanstack/react-query';
import type { JSX } from 'react';
import { engine } from '../../../api/worker';
import type { Attempt, Summary } from '../../../run/events';
import { Callout } from '../../shared/callout';
import { Messages, TextBlock } from '../../shared/messages';
import { ToolList } from '../../shared/tool-list';

/** A call from the tape: the messages that it carried, or its raw request and reply. */
export function RecordedCall({
  runId,
  call: { step, index },
  rawAs,
}: {
  runId: string;
  call: Attempt | Summary;
  /** The name to show its raw form under. */
  rawAs?: string;
}): JSX.Element {
  const { data, error } = useQuery({
    queryKey: ['run', runId, step, index],
    queryFn: () => engine.readCall(runId, step, index),
    gcTime: 30_000,
  });
  if (error) return <Callout tone="down">{error.message}</Callout>;
  if (!data) return <p className="muted">Reading the tape…</p>;
  if (!rawAs) {
    return (
      <>
        <Messages messages={data.messages} />
        <ToolList tools={data.tools} />
      </>
    );
  }
  return (
    <>
      <TextBlock
        label={`${rawAs} · POST ${data.wire.path}`}
        text={JSON.stringify(data.wire.request, null, 2)}
      />
      <TextBlock label={`${rawAs} · reply`} text={data.wire.response} />
    </>
  );
}
