import type { JSX } from 'react';
import { useDatasets } from '../shared/queries';
import { hrefOf } from '../shared/route';

export function DataScreen({ datasetId }: { datasetId?: string }): JSX.Element {
  return (
    <nav className="panel panel-body" aria-label="Datasets">
      {useDatasets().data?.map(({ id, name }) => (
        <a key={id} href={hrefOf({ screen: 'data', datasetId: id })} aria-current={id === datasetId}>
          {name}
        </a>
      ))}
    </nav>
  );
}
