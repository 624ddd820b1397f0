import { useMutation } from '@tanstack/react-query';
import { type FormEvent, type JSX, useState } from 'react';
import { generateDataset } from '../../api/datasets';
import { VENUES } from '../../exchange/venue';
import {
  checkRecipe,
  INTERVALS,
  MOST,
  NEWS_AMOUNTS,
  REGIME_NAMES,
  type Recipe,
  totalBars,
} from '../../generator/recipe';
import { MINUTE_MS } from '../../market/time';
import { counted, intervalText, messageOf } from '../../text';
import { Callout } from '../shared/callout';
import { Dialog } from '../shared/dialog';
import { Field, NumberField } from '../shared/fields';

const CHOICES = {
  venue: Object.values(VENUES).map(({ id, name }) => [id, name]),
  interval: Object.entries(INTERVALS).map(([id, minutes]) => [id, intervalText(minutes * MINUTE_MS)]),
  regime: [['mixed', 'Mixed: all five in turn'], ...Object.entries(REGIME_NAMES)],
  news: NEWS_AMOUNTS.map((amount) => [amount, amount[0].toUpperCase() + amount.slice(1)]),
};

function faultOf(recipe: Recipe): string | undefined {
  try {
    checkRecipe(recipe);
  } catch (error) {
    return messageOf(error);
  }
}

export function GenerateDialog({
  onClose,
  onGenerated,
}: {
  onClose(): void;
  onGenerated(id: string): void;
}): JSX.Element {
  const [recipe, setRecipe] = useState(() => checkRecipe({}));
  const making = useMutation({ mutationFn: generateDataset });
  const fault = faultOf(recipe);
  const failure = fault ?? making.error?.message;

  const choice = (label: string, name: keyof typeof CHOICES): JSX.Element => (
    <Field label={label}>
      {(id) => (
        <select
          id={id}
          value={recipe[name]}
          onChange={({ target }) => setRecipe({ ...recipe, [name]: target.value })}
        >
          {CHOICES[name].map(([value, text]) => (
            <option key={value} value={value}>
              {text}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
  const figure = (
    label: string,
    name: Exclude<keyof Recipe, keyof typeof CHOICES>,
    min: number,
    hint?: string,
  ): JSX.Element => (
    <NumberField
      {...{ label, min, hint }}
      max={MOST[name]}
      whole={name !== 'correlation'}
      value={recipe[name]}
      onChange={(value) => setRecipe({ ...recipe, [name]: value })}
    />
  );
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    // A field with a bad number holds its last good one, which is not what the user sees.
    const bad = event.currentTarget.querySelector<HTMLElement>('[aria-invalid="true"]');
    if (bad) bad.focus();
    else making.mutate(recipe, { onSuccess: ({ id }) => onGenerated(id) });
  };

  return (
    <Dialog title="Generate a market" onClose={onClose}>
      <form className="stack data-recipe" onSubmit={submit}>
        <p className="muted">
          Prices, companies and news are invented from the seed, so no model can have memorised them. The same
          recipe makes the same market in any browser.
        </p>
        <div className="field-grid">
          {choice('Venue', 'venue')}
          {choice('Regime', 'regime')}
          {choice('News', 'news')}
          {choice('Interval', 'interval')}
          {figure('Trading days', 'days', 1)}
          {figure('Symbols', 'symbols', 1)}
          {figure('Correlation', 'correlation', 0, `From 0 to ${MOST.correlation}.`)}
          {figure('Seed', 'seed', 0, 'Each gives another market.')}
        </div>
        {failure && <Callout tone="down">{failure}</Callout>}
        <div className="row">
          <span className="muted">{counted(totalBars(recipe), 'bar')}</span>
          <button type="button" className="button push" onClick={onClose}>
            Cancel
          </button>
          <button type="submit" className="button primary" disabled={fault !== undefined || making.isPending}>
            {making.isPending ? 'Generating…' : 'Generate'}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
