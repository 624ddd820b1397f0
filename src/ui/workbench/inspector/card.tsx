import { createContext, type JSX, type ReactNode, use, useState } from 'react';
import type { Tone } from '../../shared/callout';

/** Where two runs' cards stand side by side, their names repeat, so they cannot be landmarks. */
export const CardRole = createContext<'group' | undefined>(undefined);

interface CardProps {
  title: string;
  aside?: ReactNode;
  tone?: Tone;
  /** Shown while the card is closed. */
  gist?: string;
  closed?: boolean;
  children: ReactNode;
}

/** Its content is made only while it is open, so a closed card reads nothing from storage. */
export function Card({
  title,
  aside,
  tone = 'muted',
  gist,
  closed = false,
  children,
}: CardProps): JSX.Element {
  const [open, setOpen] = useState(!closed);
  return (
    <section className="card" role={use(CardRole)} aria-label={title}>
      <h3>
        <button type="button" className="row" aria-expanded={open} onClick={() => setOpen(!open)}>
          <span>{title}</span>
          <span className={`card-aside push clip ${tone}`}>{aside}</span>
        </button>
      </h3>
      {open ? <div className="stack">{children}</div> : gist && <p className="muted">{gist}</p>}
    </section>
  );
}
