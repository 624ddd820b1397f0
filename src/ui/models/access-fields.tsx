import type { JSX } from 'react';
import { Field } from '../shared/fields';

interface AccessFieldProps {
  label: string;
  placeholder: string;
  value: string;
  onChange(value: string): void;
}

export function AddressField({ label, placeholder, value, onChange }: AccessFieldProps): JSX.Element {
  return (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          value={value}
          placeholder={placeholder}
          spellCheck={false}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

interface SecretFieldProps extends Omit<AccessFieldProps, 'placeholder'> {
  hint: string;
  /** One was entered before. It is never shown again. */
  held: boolean;
  optional: boolean;
}

export function SecretField({ label, hint, held, optional, value, onChange }: SecretFieldProps): JSX.Element {
  const ifNone = optional ? 'Only if the server asks for one' : '';
  return (
    <Field label={label} hint={hint}>
      {(id) => (
        <input
          id={id}
          type="password"
          autoComplete="off"
          value={value}
          placeholder={held ? 'Entered. Type here to replace it.' : ifNone}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}
