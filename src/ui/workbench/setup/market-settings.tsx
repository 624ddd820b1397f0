import type { JSX } from 'react';
import { BENCHMARKS } from '../../../benchmarks/catalogue';
import { venueOf } from '../../../exchange/terms';
import { VENUES } from '../../../exchange/venue';
import { CheckField, Field, NumberField } from '../../shared/fields';
import { useDatasets } from '../../shared/queries';
import { updateDraft, useDraft } from '../draft';

export function MarketSettings(): JSX.Element {
  const draft = useDraft();
  const info = useDatasets().data?.find(({ id }) => id === draft.dataset);
  const { singleAsset } = BENCHMARKS[draft.benchmark];
  const stays = (symbol: string): boolean => !singleAsset && draft.symbols.includes(symbol);
  const toggle = (symbol: string, on: boolean): void =>
    updateDraft({ symbols: info?.symbols.filter((other) => (other === symbol ? on : stays(other))) ?? [] });
  const all = draft.symbols.length === info?.symbols.length;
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
          label={`Starting cash, ${VENUES[draft.venue].sign}`}
          min={1}
          max={venueOf(draft).mostCash}
          value={draft.cash}
          onChange={(cash) => updateDraft({ cash })}
        />
        <NumberField
          label="Market seed"
          hint="Varies the book and the disturbances."
          whole
          max={2 ** 31 - 1}
          value={draft.seed}
          onChange={(seed) => updateDraft({ seed })}
        />
        <CheckField
          label="Deliver the news"
          hint="Where the data has any."
          value={draft.news}
          onChange={(news) => updateDraft({ news })}
        />
      </div>
      <fieldset className="symbols">
        <legend className="muted small">
          Symbols{' '}
          <button
            type="button"
            hidden={singleAsset}
            className="link-button"
            onClick={() => updateDraft({ symbols: all ? [] : (info?.symbols ?? []) })}
          >
            {all ? 'clear' : 'choose all'}
          </button>
        </legend>
        {info?.symbols.map((symbol) => (
          <label key={symbol} className="row">
            <input
              type={singleAsset ? 'radio' : 'checkbox'}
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
            <li>Source: {info.source}</li>
            <li>Licence: {info.licence}</li>
            {info.notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
