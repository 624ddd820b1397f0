import type { JSX } from 'react';
import { BUILT_IN } from '../../../../datasets/catalogue';
import { Field, NumberField } from '../../shared/fields';
import { updateDraft, useDraft } from '../draft';

export function MarketSettings(): JSX.Element {
  const draft = useDraft();
  const info = BUILT_IN.find(({ id }) => id === draft.dataset);
  const toggle = (symbol: string, on: boolean): void =>
    updateDraft({
      symbols: info?.symbols.filter((other) => (other === symbol ? on : draft.symbols.includes(other))) ?? [],
    });
  const dateField = (label: string, edge: 'start' | 'end'): JSX.Element => (
    <Field label={label}>
      {(id) => (
        <input
          id={id}
          type="date"
          min={info?.first}
          max={info?.last}
          value={draft[edge]}
          onChange={({ target }) => updateDraft({ [edge]: target.value })}
        />
      )}
    </Field>
  );
  return (
    <>
      <div className="field-grid">
        {dateField('First day', 'start')}
        {dateField('Last day', 'end')}
        <NumberField
          label="Starting cash, $"
          min={1}
          max={1e12}
          value={draft.cash}
          onChange={(cash) => updateDraft({ cash })}
        />
        <NumberField
          label="Market seed"
          hint="Varies the sizes in the order book."
          whole
          max={2 ** 31 - 1}
          value={draft.seed}
          onChange={(seed) => updateDraft({ seed })}
        />
      </div>
      <fieldset className="symbols">
        <legend className="muted small">Symbols</legend>
        {info?.symbols.map((symbol) => (
          <label key={symbol} className="row">
            <input
              type="checkbox"
              checked={draft.symbols.includes(symbol)}
              onChange={({ target }) => toggle(symbol, target.checked)}
            />
            {symbol}
          </label>
        ))}
      </fieldset>
      {info && (
        <section className="about">
          <h3>
            {info.name}, {info.first} to {info.last}
          </h3>
          <ul className="muted small">
            <li>Source: {info.source}.</li>
            <li>Licence: {info.licence}.</li>
            {info.notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
