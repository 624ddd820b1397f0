import type { JSX } from 'react';
import { SOURCES } from '../../../benchmarks/sources';
import type { ArchivePreview } from '../../../importers/benchmarks/archive-job';
import { creditOf } from '../../../importers/benchmarks/credit';
import { quantityText } from '../../../text';

export function ArchiveContents({ archive }: { archive: ArchivePreview }): JSX.Element {
  const { source, licence } = creditOf(archive.source);
  return (
    <section className="import-files stack">
      <h3>{SOURCES[archive.source].name}'s archive</h3>
      <table className="table">
        <thead>
          <tr>
            {['Dataset', 'Dates', 'Symbols', 'News items', 'Recorded runs'].map((heading) => (
              <th key={heading}>{heading}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {archive.datasets.map(({ id, name, first, last, symbols, newsItems, runs }) => (
            <tr key={id}>
              <td>{name}</td>
              <td>
                {first} to {last}
              </td>
              <td>{quantityText(symbols)}</td>
              <td>{quantityText(newsItems)}</td>
              <td>{quantityText(runs)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted small">
        {source} {licence}
      </p>
    </section>
  );
}
