import type { CSSProperties, JSX, ReactNode } from 'react';

export type Tone = 'up' | 'down' | 'warn' | 'accent' | 'muted';

export function Callout({ tone, children }: { tone: Tone; children: ReactNode }): JSX.Element {
  return (
    <div
      className="callout stack"
      role={tone === 'down' || tone === 'warn' ? 'alert' : 'status'}
      style={{ '--tone': `var(--${tone})` } as CSSProperties}
    >
      {children}
    </div>
  );
}

export function Badge({
  tone = 'muted',
  title,
  children,
}: {
  tone?: Tone;
  title?: string;
  children: ReactNode;
}): JSX.Element {
  return (
    <span className={`badge ${tone}`} title={title}>
      {children}
    </span>
  );
}
