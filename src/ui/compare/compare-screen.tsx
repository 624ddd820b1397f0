import type { JSX } from 'react';

export function CompareScreen({ selection }: { selection?: string }): JSX.Element {
  return <p>{selection}</p>;
}
