import './window-list.css';
import { type FormEvent, type JSX, useState } from 'react';
import { queryClient } from '../../api/query-client';
import { engine } from '../../api/worker';
import { groupsOf } from '../../compare/groups';
import { overlaps, versionsTried, type Window } from '../../prompts/trials';
import { counted, messageOf } from '../../text';
import { useWindowUse } from '../prompts/queries';
import { Badge, Callout } from '../shared/callout';
import { Field } from '../shared/fields';
import { useDatasets } from '../shared/queries';
import { useWindowNames } from './wording';

interface ListedWindow extends Window {
  /** A warning to show beside it. */
  note?: string;
}

const keyOf = ({ dataset, start, end }: Window): string => `${dataset}/${start}/${end}`;

function HoldOutForm({ ids, onHold }: { ids: string[]; onHold(window: Window): void }): JSX.Element | null {
  const datasets = useDatasets().data?.filter(({ id }) => ids.length === 0 || ids.includes(id)) ?? [];
  const [form, setForm] = useState({ dataset: '', start: '', end: '' });
  const dataset = datasets.find(({ id }) => id === form.dataset) ?? datasets.at(0);
  if (!dataset) return null;
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    onHold({ ...form, dataset: dataset.id });
  };
  const day = (label: string, field: 'start' | 'end'): JSX.Element => (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          type="date"
          required
          min={dataset.first}
          max={dataset.last}
          value={form[field]}
          onChange={({ target }) => setForm({ ...form, [field]: target.value })}
        />
      )}
    </Field>
  );
  return (
    <form className="hold-out" onSubmit={submit}>
      {datasets.length > 1 && (
        <Field label="Dataset">
          {(id) => (
            <select
              id={id}
              value={dataset.id}
              onChange={({ target }) => setForm({ ...form, dataset: target.value })}
            >
              {datasets.map((one) => (
                <option key={one.id} value={one.id}>
                  {one.name}
                </option>
              ))}
            </select>
          )}
        </Field>
      )}
      {day('First day', 'start')}
      {day('Last day', 'end')}
      <button type="submit" className="button">
        Hold out these days
      </button>
    </form>
  );
}

/** How much each window has been used, with whatever is held out on the same datasets. With no windows, on any. */
export function WindowList({ windows }: { windows: readonly ListedWindow[] }): JSX.Element {
  const { trials, heldOut } = useWindowUse();
  const [problem, setProblem] = useState<string>();
  const ids = windows.map(({ dataset }) => dataset);
  const held = heldOut.filter(({ dataset }) => ids.length === 0 || ids.includes(dataset));
  const rows = groupsOf<ListedWindow>([...windows, ...held], keyOf)
    .map(([first]) => first)
    .sort((a, b) => a.start.localeCompare(b.start));
  const nameOf = useWindowNames(rows);
  const change = (action: 'holdOut' | 'release', { dataset, start, end }: Window): void => {
    setProblem(undefined);
    engine[action]({ dataset, start, end }).then(
      () => queryClient.invalidateQueries({ queryKey: ['runs', 'windows'] }),
      (error) => setProblem(messageOf(error)),
    );
  };
  const row = (window: ListedWindow): JSX.Element => {
    const own = held.find((one) => keyOf(one) === keyOf(window));
    const opened = own ? versionsTried(trials, own, own.since) : 0;
    const action = own ? 'Release' : 'Hold out';
    return (
      <tr key={keyOf(window)}>
        <th>
          {nameOf(window)} {window.note && <Badge tone="warn">{window.note}</Badge>}{' '}
          {own ? (
            <Badge tone={opened > 0 ? 'warn' : 'accent'}>
              held out, {opened > 0 ? `since opened by ${counted(opened, 'version')}` : 'not opened since'}
            </Badge>
          ) : (
            held.some((one) => overlaps(one, window)) && <Badge tone="accent">has held-out days</Badge>
          )}
        </th>
        <td>{versionsTried(trials, window)}</td>
        <td>
          <button
            type="button"
            className="link-button nowrap"
            aria-label={`${action} ${nameOf(window)}`}
            onClick={() => change(own ? 'release' : 'holdOut', window)}
          >
            {action}
          </button>
        </td>
      </tr>
    );
  };
  return (
    <div className="stack">
      <table className="table ruled">
        <thead>
          <tr>
            <th>Days</th>
            <th className="nowrap">Versions tried</th>
            <th>
              <span className="visually-hidden">Actions</span>
            </th>
          </tr>
        </thead>
        <tbody>{rows.map(row)}</tbody>
      </table>
      <HoldOutForm ids={ids} onHold={(window) => change('holdOut', window)} />
      {problem && <Callout tone="down">{problem}</Callout>}
      <p className="muted small">
        Keep fresh days for a last test. No model runs on held-out days unless you open them on purpose.
      </p>
    </div>
  );
}
