// For whatever calls a model other than the workbench's own.
import type { JSX } from 'react';
import type { Price } from '../../models/settings';
import { Field, NumberField } from '../shared/fields';
import { useConnections } from '../shared/queries';
import { type Draft, priceKey, updateDraft, useDraft } from '../workbench/draft';

export function ConnectionField({
  value,
  onChange,
}: {
  value: string;
  onChange(id: string): void;
}): JSX.Element {
  const names = useConnections().map(({ id }) => id);
  return (
    <Field label="Connection">
      {(id) => (
        <select id={id} value={value} onChange={({ target }) => onChange(target.value)}>
          {!names.includes(value) && <option value={value}>{value} (not connected)</option>}
          {names.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      )}
    </Field>
  );
}

interface RateFieldsProps {
  of: Pick<Draft, 'connection' | 'model'>;
  listed: Price | null;
  /** With labels for a narrow column. */
  short?: boolean;
}

/** The user's own price for a model, which every screen then uses. */
export function RateFields({ of, listed, short }: RateFieldsProps): JSX.Element {
  const prices = useDraft((draft) => draft.prices);
  const own = prices[priceKey(of)] ?? { input: null, output: null };
  const field = (side: 'input' | 'output', label: string): JSX.Element => (
    <NumberField
      label={label}
      max={1e5}
      blank={listed ? `${listed[side]}${short ? '' : ' (listed)'}` : 'unknown'}
      value={own[side]}
      onChange={(rate: number | null) =>
        updateDraft({ prices: { ...prices, [priceKey(of)]: { ...own, [side]: rate } } })
      }
    />
  );
  return (
    <>
      {field('input', short ? '$ / 1M in' : 'Input, $ a million tokens')}
      {field('output', short ? '$ / 1M out' : 'Output, $ a million tokens')}
    </>
  );
}
