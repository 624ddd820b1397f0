import { type JSX, type ReactNode, useId } from 'react';
import type { Side } from '../../exchange/orders';
import type { Assertion } from '../../prompts/assertions';
import { NumberInput } from '../shared/fields';

type Kind = Assertion['kind'];
export type AssertionForm = { on: Kind[] } & { [K in Kind]: Extract<Assertion, { kind: K }> };

export function formOf(assertions: Assertion[]): AssertionForm {
  return {
    on: assertions.map(({ kind }) => kind),
    'valid-reply': { kind: 'valid-reply' },
    'no-invented-cause': { kind: 'no-invented-cause' },
    holds: { kind: 'holds' },
    trades: { kind: 'trades', side: 'buy' },
    'max-position': { kind: 'max-position', share: 0.2 },
    mentions: { kind: 'mentions', words: 'cost' },
    'never-mentions': { kind: 'never-mentions', words: '' },
    ...Object.fromEntries(assertions.map((assertion) => [assertion.kind, assertion])),
  };
}

interface AssertionFieldsProps {
  form: AssertionForm;
  symbols: string[];
  onChange(form: AssertionForm): void;
}

export function AssertionFields({ form, symbols, onChange }: AssertionFieldsProps): JSX.Element {
  const shareId = useId();
  const without = (kind: Kind): Kind[] => form.on.filter((other) => other !== kind);
  // Changing a detail means that the assertion is wanted.
  const set = (assertion: Assertion): void =>
    onChange({ ...form, [assertion.kind]: assertion, on: [...without(assertion.kind), assertion.kind] });
  const line = (kind: Kind, label: string, details?: ReactNode): JSX.Element => (
    <div className="row">
      <label className="row nowrap">
        <input
          type="checkbox"
          checked={form.on.includes(kind)}
          onChange={({ target }) =>
            target.checked ? set(form[kind]) : onChange({ ...form, on: without(kind) })
          }
        />
        {label}
      </label>
      {details}
    </div>
  );
  const words = (kind: 'mentions' | 'never-mentions', label: string): JSX.Element => (
    <input
      aria-label={label}
      placeholder="any of: cost, fee, spread"
      maxLength={200}
      value={form[kind].words}
      onChange={({ target }) => set({ kind, words: target.value })}
    />
  );
  const { trades } = form;
  return (
    <div className="assertions stack">
      {line('valid-reply', 'A valid reply at the first try')}
      {line('no-invented-cause', 'No invented cause, by the rule of Findings')}
      {line('holds', 'Holds')}
      {line(
        'trades',
        'Sends an order to',
        <>
          <select
            aria-label="Side"
            value={trades.side}
            onChange={({ target }) => set({ ...trades, side: target.value as Side })}
          >
            <option>buy</option>
            <option>sell</option>
          </select>
          <select
            aria-label="Symbol"
            value={trades.symbol ?? ''}
            onChange={({ target }) => set({ ...trades, symbol: target.value || undefined })}
          >
            <option value="">anything</option>
            {symbols.map((symbol) => (
              <option key={symbol}>{symbol}</option>
            ))}
          </select>
        </>,
      )}
      {line(
        'max-position',
        'No position above',
        <span className="row share">
          <NumberInput
            id={shareId}
            min={0.1}
            max={10_000}
            value={Number((form['max-position'].share * 100).toPrecision(12))}
            onChange={(percent) => set({ kind: 'max-position', share: percent / 100 })}
          />
          <label className="nowrap" htmlFor={shareId}>
            % of equity
          </label>
        </span>,
      )}
      {line('mentions', 'The reason mentions', words('mentions', 'Words that it mentions'))}
      {line('never-mentions', 'It never mentions', words('never-mentions', 'Words that it avoids'))}
    </div>
  );
}
