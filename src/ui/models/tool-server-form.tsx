import { type JSX, useState } from 'react';
import type { KnownToolServer } from '../../api/tool-servers';
import type { ToolServerInput } from '../../models/tool-server';
import { Field } from '../shared/fields';
import { AddressField, SecretField } from './access-fields';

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
        <AddressField label="URL" placeholder="http://localhost:8000/mcp" value={url} onChange={setUrl} />
      </div>
      <SecretField
        label="Token"
        hint="It is sent as a bearer token to the URL above, and nowhere else."
        held={tokenIsHeld}
        optional
        value={token}
        onChange={setToken}
      />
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
