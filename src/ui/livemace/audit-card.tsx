import type { JSX } from 'react';
import type { RunEvent } from '../../run/events';

export function AuditCard({ event }: { event: Extract<RunEvent, { type: 'audit' }> }): JSX.Element {
  return <p>{event.type}</p>;
}
