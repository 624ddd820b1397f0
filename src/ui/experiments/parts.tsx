import type { JSX, ReactNode } from 'react';

/** One axis of the form: its name and purpose at the left, its controls at the right. */
export function Part({
  title,
  about,
  children,
}: {
  title: string;
  about: string;
  children: ReactNode;
}): JSX.Element {
  return (
    <section className="design-part" aria-label={title}>
      <div>
        <h3>{title}</h3>
        <p className="muted small">{about}</p>
      </div>
      <div className="stack">{children}</div>
    </section>
  );
}

export function Tick({
  on,
  onChange,
  children,
}: {
  on: boolean;
  onChange(on: boolean): void;
  children: ReactNode;
}): JSX.Element {
  return (
    <label className="row tick">
      <input type="checkbox" checked={on} onChange={({ target }) => onChange(target.checked)} />
      {children}
    </label>
  );
}

/** By title. */
export function Figures({ figures }: { figures: Record<string, string> }): JSX.Element {
  return (
    <dl className="experiment-figures">
      {Object.entries(figures).map(([title, value]) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
