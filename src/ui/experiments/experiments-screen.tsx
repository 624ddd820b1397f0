import type { JSX } from 'react';

export function ExperimentsScreen({ experimentId }: { experimentId?: string }): JSX.Element {
  return <p>{experimentId}</p>;
}
