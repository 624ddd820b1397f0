import type { JSX } from 'react';
import { COST_PRESETS } from '../../../exchange/cost-presets';
import { type Costs, presetOf } from '../../../exchange/costs';
import { describeCosts } from '../../../exchange/describe-terms';
import { termsOf } from '../../../exchange/terms';
import { Field, NumberField } from '../../shared/fields';
import { updateDraft, useDraft } from '../draft';

interface CostField {
  name: keyof Costs;
  label: string;
  min?: number;
  max: number;
  /** What an empty field stands for, where it may be empty. */
  blank?: string;
}

const FIELDS: CostField[] = [
  { name: 'perShare', label: 'Commission, $ a share', max: 1e6 },
  { name: 'minimumFee', label: 'Least commission, $', max: 1e6 },
  { name: 'feeCapBps', label: 'Most commission, bp', max: 5000, blank: 'no cap' },
  { name: 'commissionBps', label: 'Commission, bp of value', max: 5000 },
  { name: 'sellCommissionBps', label: 'On sales, bp', max: 5000, blank: 'the same' },
  { name: 'makerBps', label: 'On resting orders, bp', max: 5000, blank: 'the same' },
  { name: 'sellTaxBps', label: 'Tax on sales, bp', max: 5000 },
  { name: 'sellTaxPerShare', label: 'Tax, $ a share sold', max: 1e6 },
  { name: 'sellTaxPerShareCap', label: 'Most per-share tax, $', max: 1e6, blank: 'no cap' },
  { name: 'levyBps', label: 'Levy on both sides, bp', max: 5000 },
  { name: 'levyPerShare', label: 'Levy, $ a share', max: 1e6 },
  { name: 'borrowFeeBps', label: 'Borrow fee, bp a year', max: 100_000 },
  { name: 'interestBps', label: 'Interest, bp a year', max: 100_000 },
  { name: 'spreadBps', label: 'Spread, bp', max: 5000, blank: 'modelled' },
  { name: 'bookDepth', label: 'Book depth, × normal', min: 0.001, max: 1000, blank: 'endless' },
  { name: 'impactFactor', label: 'Impact, × square-root law', max: 10 },
  { name: 'participationCap', label: "Share of a bar's volume", min: 0.000001, max: 1, blank: 'no cap' },
];

export function CostPresetSelect({ id, onCustom }: { id: string; onCustom?(): void }): JSX.Element {
  const { costs, venue } = useDraft();
  const preset = presetOf(costs);
  const offered = Object.entries(COST_PRESETS).filter(
    ([value, { venues }]) => value === preset || venues.includes(venue),
  );
  const choose = (value: string): void =>
    value in COST_PRESETS ? updateDraft({ costs: COST_PRESETS[value].costs }) : onCustom?.();
  return (
    <select id={id} value={preset ?? 'own'} onChange={({ target }) => choose(target.value)}>
      {!preset && <option value="own">Custom costs</option>}
      {offered.map(([value, { name }]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
      {onCustom && <option value="custom">Edit the costs…</option>}
    </select>
  );
}

export function CostSettings(): JSX.Element {
  const terms = termsOf(useDraft());
  const { costs, venue } = terms;
  const set = (name: keyof Costs, value: number | null): void =>
    updateDraft({ costs: { ...costs, [name]: value ?? (name === 'spreadBps' ? 'modelled' : null) } });
  return (
    <>
      <Field label="Preset">{(id) => <CostPresetSelect id={id} />}</Field>
      <div className="field-grid">
        {FIELDS.map(({ name, blank, label, ...bounds }) => {
          const field = {
            ...bounds,
            label: label.replace('$', venue.sign).replace(/(?<=a |per-)share/, venue.unit),
          };
          const value = typeof costs[name] === 'number' ? costs[name] : null;
          const onChange = (next: number | null): void => set(name, next);
          return blank === undefined ? (
            <NumberField key={name} {...field} value={value ?? 0} onChange={onChange} />
          ) : (
            <NumberField key={name} {...field} blank={blank} value={value} onChange={onChange} />
          );
        })}
      </div>
      <p className="muted small about">{describeCosts(terms).join(' ')} A basis point (bp) is 0.01%.</p>
    </>
  );
}
