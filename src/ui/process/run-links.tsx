import type { JSX } from 'react';
import type { RunRecord } from '../../run/record';
import { hrefOf } from '../shared/route';

export function RunLinks({ runs, onLeave }: { runs: RunRecord[]; onLeave?(): void }): JSX.Element {
  return (
    <>
      {runs.map(({ id, name }, place) => (
        <span key={id}>
          {place > 0 && ', '}
          <a href={hrefOf({ screen: 'workbench', runId: id })} onClick={onLeave}>
            {name}
          </a>
        </span>
      ))}
    </>
  );
}
