import type { JSX, ReactNode } from 'react';
import { archiveUrl, type Source } from '../../benchmarks/sources';

interface BenchmarkGroupProps {
  source: Source;
  /** Its datasets' links. With none, it says how to get them. */
  children: ReactNode[];
}

export function BenchmarkGroup({ source, children }: BenchmarkGroupProps): JSX.Element {
  return (
    <section className="data-group" aria-label={source.name}>
      <h3>{source.name}</h3>
      <p className="muted small">
        {source.repository} · {source.licence} code
      </p>
      {children.length > 0 ? (
        children
      ) : (
        <p className="small">
          This site was built without its data.{' '}
          <a href={archiveUrl(source)} rel="noreferrer" target="_blank">
            Download {source.name}'s archive
          </a>{' '}
          and drop it here.
        </p>
      )}
    </section>
  );
}
