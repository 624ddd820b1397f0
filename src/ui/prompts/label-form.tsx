import { useMutation } from '@tanstack/react-query';
import { type JSX, type ReactNode, useState } from 'react';
import type { PromptVersion } from '../../prompts/version';
import { Field } from '../shared/fields';

type Label = Pick<PromptVersion, 'name' | 'note'>;

interface LabelFormProps {
  initial: Label;
  action: string;
  save(label: Label): Promise<unknown>;
  /** Further choices, given the name as typed. */
  children?(name: string): ReactNode;
}

/** A version's name and note. */
export function LabelForm({ initial, action, save, children }: LabelFormProps): JSX.Element {
  const [label, setLabel] = useState(initial);
  const saving = useMutation({ mutationFn: save });
  const field = (title: string, key: keyof Label, maxLength: number, placeholder?: string): JSX.Element => (
    <Field label={title}>
      {(id) => (
        <input
          {...{ id, maxLength, placeholder }}
          value={label[key]}
          onChange={({ target }) => setLabel({ ...label, [key]: target.value })}
        />
      )}
    </Field>
  );
  return (
    <form
      className="label-form"
      onSubmit={(event) => {
        event.preventDefault();
        saving.mutate({ name: label.name, note: label.note });
      }}
    >
      {field('Name', 'name', 60)}
      {field('Note', 'note', 500, 'What changed, and why')}
      <button type="submit" className="button primary" disabled={saving.isPending}>
        {action}
      </button>
      {children?.(label.name.trim())}
      {saving.error && (
        <p className="down small" role="alert">
          {saving.error.message}
        </p>
      )}
    </form>
  );
}
