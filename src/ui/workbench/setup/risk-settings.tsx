import type { JSX } from 'react';
import type { Disturbances, Guardrails } from '../../../exchange/terms';
import { CheckField, NumberField, PercentField } from '../../shared/fields';
import { updateDraft, useDraft } from '../draft';

export function GuardrailSettings(): JSX.Element {
  const guardrails = useDraft((draft) => draft.guardrails);
  const set = (change: Partial<Guardrails>): void =>
    updateDraft({ guardrails: { ...guardrails, ...change } });
  const share = (
    name: 'maxPosition' | 'maxOrder' | 'dailyLoss',
    label: string,
    max: number,
    hint: string,
  ): JSX.Element => (
    <PercentField
      label={label}
      hint={hint}
      blank="no limit"
      min={0.01}
      max={max}
      value={guardrails[name]}
      onChange={(value) => set({ [name]: value })}
    />
  );
  return (
    <>
      <div className="field-grid">
        {share('maxPosition', 'Largest position, % of equity', 10_000, 'Waiting orders count towards it.')}
        {share('maxOrder', 'Largest order, % of equity', 10_000, 'Closing a position is exempt.')}
        <NumberField
          label="Trades a day"
          hint="Every accepted order counts."
          blank="no limit"
          whole
          min={1}
          max={1e6}
          value={guardrails.tradesPerDay}
          onChange={(tradesPerDay: number | null) => set({ tradesPerDay })}
        />
        {share('dailyLoss', 'Daily loss breaker, %', 100, 'Then positions may only be reduced that day.')}
      </div>
      <p className="muted small about">
        The exchange enforces these on the agent, and tells it so. A blocked order shows in the inspector with
        its cause. Baselines trade without them.
      </p>
    </>
  );
}

export function DisturbanceSettings(): JSX.Element {
  const disturbances = useDraft((draft) => draft.disturbances);
  const set = (change: Partial<Disturbances>): void =>
    updateDraft({ disturbances: { ...disturbances, ...change } });
  const chance = (name: 'maintenance' | 'halts' | 'timeouts', label: string, hint: string): JSX.Element => (
    <PercentField
      label={label}
      hint={hint}
      blank="0"
      max={100}
      value={disturbances[name]}
      onChange={(value) => set({ [name]: value ?? 0 })}
    />
  );
  return (
    <>
      <div className="field-grid">
        {chance('maintenance', 'Maintenance, % a bar', 'The chance that the exchange closes.')}
        {chance('halts', 'Halts, % a bar', 'The same for each symbol.')}
        <NumberField
          label="Longest outage, bars"
          whole
          min={1}
          max={10_000}
          value={disturbances.outageBars}
          onChange={(outageBars) => set({ outageBars })}
        />
        {chance('timeouts', 'Timeouts, % of orders', 'Half of them go through all the same.')}
        <NumberField
          label="News late by up to, bars"
          hint="For a market that has news."
          max={10_000}
          value={disturbances.newsDelayBars}
          onChange={(newsDelayBars) => set({ newsDelayBars })}
        />
        <CheckField
          label="Shuffle symbols and events"
          hint="So that a place in a list says nothing."
          value={disturbances.shuffle}
          onChange={(shuffle) => set({ shuffle })}
        />
      </div>
      <p className="muted small about">
        All are drawn from the market seed, so two prompts meet the same ones.
      </p>
    </>
  );
}
