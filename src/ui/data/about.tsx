import type { JSX } from 'react';
import type { DatasetInfo } from '../../market/dataset';
import { Scroller } from '../shared/scroller';

export function About({ info }: { info: DatasetInfo }): JSX.Element {
  return (
    <section className="panel" aria-label="Source and notes">
      <div className="panel-head">
        <h3>Source and notes</h3>
      </div>
      <Scroller className="panel-body stack data-about">
        <dl>
          <dt className="muted">Source</dt>
          <dd>{info.source}</dd>
          <dt className="muted">Licence</dt>
          <dd>{info.licence}</dd>
          <dt className="muted">Id</dt>
          <dd className="mono">{info.id}</dd>
        </dl>
        <ul className="muted small">
          {[...new Set(info.notes)].map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      </Scroller>
    </section>
  );
}
