import type { JSX } from 'react';
import type { RunEvent } from '../../run/events';

export function RoutingCard({ event }: { event: Extract<RunEvent, { type: 'routing' }> }): JSX.Element {
  return <p>{event.type}</p>;
}
