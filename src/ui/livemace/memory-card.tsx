import type { JSX } from 'react';
import type { RunEvent } from '../../run/events';

export function MemoryCard({ event }: { event: Extract<RunEvent, { type: 'memory' }> }): JSX.Element {
  return <p>{event.type}</p>;
}
