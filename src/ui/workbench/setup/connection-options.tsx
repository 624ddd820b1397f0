import type { JSX } from 'react';
import { useConnections } from '../../shared/queries';

/** It opens a dialog, so it goes at an end of its list, where the arrow keys need not pass it. */
export const CONNECT_OPTION = <option value="connect">Connect a model…</option>;

/** An option for each connection, and for `chosen` if this browser lacks it. */
export function ConnectionOptions({ chosen }: { chosen?: string }): JSX.Element {
  const names = useConnections().map(({ id }) => id);
  return (
    <>
      {chosen !== undefined && !names.includes(chosen) && (
        <option value={`llm/${chosen}`}>{chosen || 'LLM'} (not connected)</option>
      )}
      {names.map((name) => (
        <option key={name} value={`llm/${name}`}>
          LLM · {name}
        </option>
      ))}
    </>
  );
}
