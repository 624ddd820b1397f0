import { useMutation } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import { connectTools, disconnectTools } from '../../api/tool-servers';
import type { ToolServerInput } from '../../models/tool-server';
import { counted } from '../../text';
import { Callout } from '../shared/callout';
import { reportFailure } from '../shared/view';
import { SavedList } from './saved-list';
import { ToolServerForm } from './tool-server-form';
import { useToolServers } from './use-tool-servers';

/** The outcome of a test appears at the foot of a dialog that may be scrolled. */
function reveal(end: HTMLElement | null): void {
  end?.scrollIntoView({ block: 'nearest' });
}

/** Adds, tests and removes MCP servers. It stays folded until it is wanted. */
export function ToolServers(): JSX.Element {
  const servers = useToolServers();
  const [open, setOpen] = useState(false);
  const [chosen, setChosen] = useState<string>();
  const editing = chosen === undefined ? servers.at(0) : servers.find(({ id }) => id === chosen);
  const test = useMutation({
    gcTime: 0,
    mutationFn: async (input: ToolServerInput) => {
      if (!editing && servers.some(({ id }) => id === input.id))
        throw new Error(`There is already a tool server named "${input.id}".`);
      return connectTools(input);
    },
  });
  const show = (id?: string): void => {
    setChosen(id);
    test.reset();
  };
  return (
    <details className="tool-servers" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>
        Tool servers{' '}
        <span className="muted small">
          {servers.length > 0 ? counted(servers.length, 'server') : 'Extra tools over MCP'}
        </span>
      </summary>
      {open && (
        <section className="stack" aria-label="Tool servers">
          <p className="warn">
            A tool server knows nothing of the run's clock. In a historical run its answers can leak the
            future, and the result then says nothing about skill.
          </p>
          <p className="muted small">
            Any MCP server that speaks Streamable HTTP and allows this page's origin. The model calls its
            tools without asking you, and their answers are saved with the run.
          </p>
          {servers.length > 0 && (
            <SavedList
              names={servers.map(({ id }) => id)}
              chosen={editing?.id}
              noun="server"
              onChoose={show}
              onRemove={(id) => reportFailure(disconnectTools(id).then(() => show()))}
            />
          )}
          <ToolServerForm
            key={editing?.id ?? ''}
            editing={editing}
            busy={test.isPending}
            onEdit={test.reset}
            onSubmit={(input) => test.mutate(input, { onSuccess: () => setChosen(input.id) })}
          />
          {test.error && <Callout tone="down">{test.error.message}</Callout>}
          {test.data && (
            <Callout tone={test.data.length > 0 ? 'up' : 'warn'}>
              <p>It answers, with {counted(test.data.length, 'tool')}.</p>
              <ul className="tool-list">
                {test.data.map(({ name, description }) => (
                  <li key={name} className="clip" title={description}>
                    <span className="mono">{name}</span> <span className="muted">{description}</span>
                  </li>
                ))}
              </ul>
            </Callout>
          )}
          {(test.error || test.data) && <div ref={reveal} />}
        </section>
      )}
    </details>
  );
}
