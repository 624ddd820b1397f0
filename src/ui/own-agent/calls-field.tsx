import type { JSX } from 'react';
import { Field } from '../shared/fields';
import { useConnections } from '../shared/queries';
import { openModels } from '../shared/view';
import { chooseConnection } from '../workbench/choices';
import { updateDraft, useDraft } from '../workbench/draft';

/** Whom the user's code may ask. */
export function CallsField(): JSX.Element {
  const { agent, connection } = useDraft();
  const names = useConnections().map(({ id }) => id);
  const choose = (value: string): void => {
    if (value === 'connect') openModels('');
    else if (value === 'own') updateDraft({ agent: 'own' });
    else chooseConnection(value.slice('llm/'.length));
  };
  return (
    <Field label="Calls">
      {(id) => (
        <select
          id={id}
          value={agent === 'llm' ? `llm/${connection}` : 'own'}
          onChange={({ target }) => choose(target.value)}
        >
          <option value="own">No model</option>
          {agent === 'llm' && !names.includes(connection) && (
            <option value={`llm/${connection}`}>{connection || 'LLM'} (not connected)</option>
          )}
          {names.map((name) => (
            <option key={name} value={`llm/${name}`}>
              LLM · {name}
            </option>
          ))}
          <option value="connect">Connect a model…</option>
        </select>
      )}
    </Field>
  );
}
