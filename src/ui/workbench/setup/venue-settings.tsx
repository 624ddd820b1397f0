import type { JSX } from 'react';
import { defaultTerms } from '../../../benchmarks/catalogue';
import { describeRules } from '../../../exchange/describe-terms';
import { type Rules, termsOf } from '../../../exchange/terms';
import { VENUES } from '../../../exchange/venue';
import type { VenueId } from '../../../market/hours';
import { CheckField, Field, NumberField, PercentField } from '../../shared/fields';
import { chooseVenue } from '../choices';
import { updateDraft, useDraft } from '../draft';

export function VenueSelect({ id, onCustom }: { id: string; onCustom?(): void }): JSX.Element {
  const draft = useDraft();
  const { venue, rules } = draft;
  const usual = defaultTerms(draft).rules;
  const names = Object.keys({ ...usual, ...rules }) as (keyof Rules)[];
  const edited = names.some((name) => (rules[name] ?? false) !== (usual[name] ?? false));
  const choose = (value: string): void => (value in VENUES ? chooseVenue(value as VenueId) : onCustom?.());
  return (
    <select id={id} value={edited ? 'own' : venue} onChange={({ target }) => choose(target.value)}>
      {edited && <option value="own">{VENUES[venue].name}, with your rules</option>}
      {Object.values(VENUES).map((one) => (
        <option key={one.id} value={one.id}>
          {one.name}
        </option>
      ))}
      {onCustom && <option value="custom">Shorts, margin and other rules…</option>}
    </select>
  );
}

export function VenueSettings(): JSX.Element {
  const draft = useDraft();
  const { rules } = draft;
  const set = (change: Partial<Rules>): void => updateDraft({ rules: { ...rules, ...change } });
  const byBoard = draft.venue === 'cn-a-shares';
  return (
    <>
      <Field label="Venue" hint="Choosing one brings its own rules and costs.">
        {(id) => <VenueSelect id={id} />}
      </Field>
      <div className="field-grid">
        <NumberField
          label="Most leverage"
          hint="1 borrows nothing."
          min={1}
          max={100}
          value={rules.maxLeverage}
          onChange={(maxLeverage) => set({ maxLeverage })}
        />
        <PercentField
          label="Liquidate at, % of margin"
          hint="When equity falls below it."
          blank="0"
          max={95}
          value={rules.liquidateAt}
          onChange={(share) => set({ liquidateAt: share ?? 0 })}
        />
        <NumberField
          label="Lot"
          hint="Orders are multiples of it."
          min={1e-8}
          max={1e6}
          value={rules.lot}
          onChange={(lot) => set({ lot })}
        />
        <CheckField
          label="Allow short sales"
          value={rules.shorting}
          onChange={(shorting) => set({ shorting })}
        />
        {rules.maxLeverage > 1 && (
          <CheckField
            label="Leverage by order"
            hint="Otherwise positions share the equity."
            value={rules.orderLeverage ?? false}
            onChange={(on) => set({ orderLeverage: on })}
          />
        )}
        <CheckField
          label="T+1"
          hint="Sell only from the next day."
          value={rules.tPlusOne}
          onChange={(tPlusOne) => set({ tPlusOne })}
        />
        <CheckField
          label="Regular hours only"
          hint="Otherwise every bar trades."
          value={rules.regularHours}
          onChange={(regularHours) => set({ regularHours })}
        />
        <CheckField
          label="Pay dividends"
          value={rules.dividends}
          onChange={(dividends) => set({ dividends })}
        />
        <CheckField
          label="Daily price limits"
          value={rules.priceLimit !== null}
          onChange={(on) => set({ priceLimit: on ? (byBoard ? 'by-board' : 0.1) : null })}
        />
        {rules.priceLimit !== null && (
          <PercentField
            label="Price limit, %"
            blank={byBoard ? 'by board' : '10'}
            min={0.1}
            max={99}
            value={rules.priceLimit === 'by-board' ? null : rules.priceLimit}
            onChange={(limit) => set({ priceLimit: limit ?? 'by-board' })}
          />
        )}
      </div>
      <p className="muted small about">{describeRules(termsOf(draft)).join(' ')}</p>
    </>
  );
}
