import type { JSX } from 'react';
import { FILTERS } from '../../lessons/wording';
import { decimal } from '../../text';

function leaves(value: unknown, path: string): string[] {
  if (typeof value !== 'object' || value === null)
    return [`${path} = ${typeof value === 'number' ? decimal(value, 0, 4) : value}`];
  return Object.entries(value).flatMap(([key, inner]) =>
    leaves(inner, Array.isArray(value) ? `${path}[${key}]` : path ? `${path}.${key}` : key),
  );
}

/** For whoever writes a slide: what its text can name, with the present values. */
export function FigureList({ figures }: { figures: object }): JSX.Element {
  return (
    <details className="figure-list">
      <summary>Figures that this slide can use</summary>
      <p className="muted">
        Write one as <code>{'{{ cash | money }}'}</code>. The formats are {Object.keys(FILTERS).join(', ')}.
      </p>
      <pre className="mono prose">{leaves(figures, '').join('\n')}</pre>
    </details>
  );
}
