import { type JSX, useState } from 'react';
import type { KnownToolServer } from '../../api/tool-servers';
import type { ToolServerInput } from '../../models/tool-server';
import { Field } from '../shared/fields';

interface ToolServerFormProps {
  /** Undefined for a new server. */
  editing: KnownToolServer | undefined;
  busy: boolean;
  onEdit(): void;
  onSubmit(input: ToolServerInput): void;
}

export function ToolServerForm({ editing, busy, onEdit, onSubmit }: ToolServerFormProps): JSX.Element {
  const [name, setName] = useState(editing?.id ?? '');
  const [url, setUrl] = useState(editing?.url ?? '');
  const [token, setToken] = useState('');
  const [remember, setRemember] = useState(editing?.remembered ?? false);
  const tokenIsHeld = Boolean(editing?.token) && editing?.url === url;
  return (
    <form
      className="stack connection-form"
      onChange={onEdit}
      onSubmit={(event) => {
        event.preventDefault();
        onSubmit({ id: name.trim(), url, token: token || undefined, remember });
      }}
    >
      <div className="connection-fields">
        <Field label="Name">
          {(id) => (
            <input
              id={id}
              value={name}
              disabled={Boolean(editing)}
              onChange={({ target }) => setName(target.value)}
            />
          )}
        </Field>
        <Field label="URL">
          {(id) => (
            <input
              id={id}
              value={url}
              placeholder="http://localhost:8000/mcp"
              spellCheck={false}
              onChange={({ target }) => setUrl(target.value)}
            />
          )}
        </Field>
      </div>
      <Field label="Token" hint="It is sent as a bearer token to the URL above, and nowhere else.">
        {(id) => (
          <input
            id={id}
            type="password"
            autoComplete="off"
            value={token}
            placeholder={
              tokenIsHeld ? 'Entered. Type here to replace it.' : 'Only if the server asks for one'
            }
            onChange={({ target }) => setToken(target.value)}
          />
        )}
      </Field>
      <div className="row">
        <label className="row">
          <input type="checkbox" checked={remember} onChange={({ target }) => setRemember(target.checked)} />
          Remember the token in this browser (stored unencrypted)
        </label>
        <button type="submit" className="button push" disabled={busy}>
          {busy ? 'Testing…' : editing ? 'Test and save' : 'Test and add'}
        </button>
      </div>
    </form>
  );
}
