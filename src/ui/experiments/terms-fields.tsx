import type { JSX } from 'react';
import { MOST_AT_ONCE } from '../../experiments/experiment';
import { quantityText } from '../../text';
import { NumberField } from '../shared/fields';
import { useConnections } from '../shared/queries';
import { openModels } from '../shared/view';

export function ConcurrencyField(props: { value: number; onChange(value: number): void }): JSX.Element {
  return <NumberField label="Runs at once" whole min={1} max={MOST_AT_ONCE} {...props} />;
}

/** The limits of the connections that are named, each with the way to change it. */
export function RateLimits({ names }: { names: unknown[] }): JSX.Element {
  const connections = useConnections().filter(({ id }) => names.includes(id));
  return (
    <>
      {connections.map(({ id, callsAtOnce, requestsPerMinute }) => {
        const limits = [
          callsAtOnce && `${callsAtOnce} at once`,
          requestsPerMinute && `${quantityText(requestsPerMinute)} a minute`,
        ];
        return (
          <p key={id} className="muted small">
            {id}:{' '}
            <button type="button" className="link-button" onClick={() => openModels(id)}>
              {limits.filter(Boolean).join(', ') || 'no rate limit'}
            </button>
          </p>
        );
      })}
    </>
  );
}
