import type { JSX } from 'react';
import { Field } from '../shared/fields';
import { openModels } from '../shared/view';
import { chooseConnection } from '../workbench/choices';
import { updateDraft, useDraft } from '../workbench/draft';
import { CONNECT_OPTION, ConnectionOptions } from '../workbench/setup/connection-options';

/** Whom the user's code may ask. */
export function CallsField(): JSX.Element {
  const { agent, connection } = useDraft();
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
          <ConnectionOptions chosen={agent === 'llm' ? connection : undefined} />
          {CONNECT_OPTION}
        </select>
      )}
    </Field>
  );
}
