import { type JSX, useState } from 'react';
import type { Message } from '../../models/reply';
import { reportFailure } from './view';

/** Text from a prompt or a model, shown as it is. */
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
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it */}
      <pre className="code mono prose" tabIndex={0}>
        {text}
      </pre>
    </div>
  );
}

export function Messages({ messages }: { messages: Message[] }): JSX.Element {
  return (
    <>
      {messages.map(({ role, content }, index) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: a message is its place in the request
        <TextBlock key={index} label={role} text={content} />
      ))}
    </>
  );
}
