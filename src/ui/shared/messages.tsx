import { type JSX, useState } from 'react';
import type { Message, ToolCall } from '../../models/reply';
import { Scroller } from './scroller';
import { shortened } from './shortened';
import { reportFailure } from './view';

/** Text from a prompt or a model, shown as it is. A huge one is copied whole. */
export function TextBlock({ label, text }: { label: string; text: string }): JSX.Element {
  const [copied, setCopied] = useState<string>();
  const copy = async (): Promise<void> => {
    if (!navigator.clipboard)
      throw new Error('Browsers allow copying only on https pages. Select the text instead.');
    await navigator.clipboard.writeText(text);
    setCopied(text);
  };
  return (
    <div>
      <div className="row muted small">
        <span className="clip">{label}</span>
        <button type="button" className="text-button push" onClick={() => reportFailure(copy())}>
          {copied === text ? 'copied' : 'copy'}
        </button>
      </div>
      <Scroller as="pre" className="code mono prose">
        {shortened(text)}
      </Scroller>
    </div>
  );
}

/** What a model wrote, then each call that it made on a line of its own. */
export function withToolCalls(text: string, toolCalls: ToolCall[] = []): string {
  return [text, ...toolCalls.map(({ name, input }) => `→ ${name} ${input}`)].filter(Boolean).join('\n');
}

export function Messages({ messages }: { messages: Message[] }): JSX.Element {
  return (
    <>
      {messages.map(({ role, content, toolCalls, answers }, index) => (
        <TextBlock
          // biome-ignore lint/suspicious/noArrayIndexKey: a message is its place in the request
          key={index}
          label={answers ? `${role} · ${answers.name}` : role}
          text={withToolCalls(content, toolCalls)}
        />
      ))}
    </>
  );
}
