import { type JSX, type ReactNode, useId, useState } from 'react';
import { quantityText } from '../../text';

interface FieldProps {
  label: string;
  hint?: string;
  /** Gets the id that ties the control to its label. */
  children(id: string): ReactNode;
}

export function Field({ label, hint, children }: FieldProps): JSX.Element {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children(id)}
      {hint && <p className="muted small">{hint}</p>}
    </div>
  );
}

interface Bounds {
  min?: number;
  max: number;
  whole?: boolean;
}

/** `blank` says what an empty field means; without it, the field needs a number. */
type NumberValue =
  | { blank?: undefined; value: number; onChange(value: number): void }
  | { blank: string; value: number | null; onChange(value: number | null): void };

export type NumberInputProps = Bounds & NumberValue & { id?: string };

/** Passes on only valid numbers. Anything else stays in view with its cause, and the last good value holds. */
export function NumberInput(props: NumberInputProps): JSX.Element {
  const { id, value, blank, min = 0, max, whole } = props;
  const [typed, setTyped] = useState<{ text: string; over: number | null; valid: boolean }>();
  const current = typed?.over === value ? typed : undefined;

  const change = (text: string): void => {
    const bare = text.trim();
    const number = /^(\d+\.?\d*|\.\d+|[1-9]\d{0,2}(,\d{3})+(\.\d*)?)$/.test(bare)
      ? Number(bare.replaceAll(',', ''))
      : Number.NaN;
    if (bare === '' && props.blank !== undefined) {
      props.onChange(null);
      setTyped({ text, over: null, valid: true });
    } else if (number >= min && number <= max && (!whole || Number.isInteger(number))) {
      props.onChange(number);
      setTyped({ text, over: number, valid: true });
    } else setTyped({ text, over: value, valid: false });
  };

  return (
    <>
      <input
        id={id}
        inputMode="decimal"
        placeholder={blank}
        value={current?.text ?? (value === null ? '' : quantityText(value).replaceAll(',', ''))}
        aria-invalid={current?.valid === false}
        onChange={(event) => change(event.target.value)}
      />
      {current?.valid === false && (
        <p className="down small" role="alert">
          Needs a {whole ? 'whole ' : ''}number from {quantityText(min)} to {quantityText(max)}. Still using{' '}
          {value ?? blank}.
        </p>
      )}
    </>
  );
}

/** Shows a fraction as a percentage. Its bounds are percentages too. */
export function PercentField({
  value,
  onChange,
  ...field
}: Bounds &
  Omit<FieldProps, 'children'> & {
    blank: string;
    value: number | null;
    onChange(value: number | null): void;
  }): JSX.Element {
  const scaled = (number: number | null, by: number): number | null =>
    number && Number((number * by).toPrecision(12));
  return (
    <NumberField
      {...field}
      value={scaled(value, 100)}
      onChange={(percent: number | null) => onChange(scaled(percent, 0.01))}
    />
  );
}

export function CheckField({
  label,
  hint,
  value,
  onChange,
}: Omit<FieldProps, 'children'> & { value: boolean; onChange(value: boolean): void }): JSX.Element {
  return (
    <div className="field">
      <label className="row check">
        <input type="checkbox" checked={value} onChange={({ target }) => onChange(target.checked)} />
        {label}
      </label>
      {hint && <p className="muted small">{hint}</p>}
    </div>
  );
}

export function NumberField({
  label,
  hint,
  ...input
}: NumberInputProps & Omit<FieldProps, 'children'>): JSX.Element {
  return (
    <Field label={label} hint={hint}>
      {(id) => <NumberInput {...input} id={id} />}
    </Field>
  );
}
