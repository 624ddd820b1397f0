import type { JSX } from 'react';
import { LARGEST_SAMPLE } from '../../judge/judge';
import { ModelPicker } from '../models/model-picker';
import { Field, NumberField } from '../shared/fields';
import { useConnections } from '../shared/queries';
import { priceKey, updateDraft, useDraft } from '../workbench/draft';
import { useJudge, useJudgeChoice } from './choice';

const choose = useJudgeChoice.setState;

/** `noun` names one of the things that are sampled. */
export function JudgeFields({ noun, disabled }: { noun: string; disabled: boolean }): JSX.Element {
  const { judge, connection, listed } = useJudge();
  const connections = useConnections();
  const prices = useDraft((draft) => draft.prices);
  const own = prices[priceKey(judge)] ?? { input: null, output: null };
  const priceField = (label: string, side: 'input' | 'output'): JSX.Element => (
    <NumberField
      label={label}
      max={1e5}
      blank={listed ? `${listed[side]} (listed)` : 'unknown'}
      value={own[side]}
      onChange={(rate: number | null) =>
        updateDraft({ prices: { ...prices, [priceKey(judge)]: { ...own, [side]: rate } } })
      }
    />
  );
  return (
    <fieldset className="field-grid judge-fields" disabled={disabled}>
      <Field label="Connection">
        {(id) => (
          <select
            id={id}
            value={judge.connection}
            onChange={({ target }) => choose({ connection: target.value, model: '' })}
          >
            {connections.map((known) => (
              <option key={known.id}>{known.id}</option>
            ))}
          </select>
        )}
      </Field>
      <Field label="Judge model">
        {(id) => (
          <ModelPicker
            id={id}
            connection={connection}
            model={judge.model}
            onChange={(model) => choose({ connection: judge.connection, model })}
          />
        )}
      </Field>
      {judge.model && (
        <>
          {priceField('Input, $ a million tokens', 'input')}
          {priceField('Output, $ a million tokens', 'output')}
          <NumberField
            label={`Sample, ${noun}s`}
            whole
            min={1}
            max={LARGEST_SAMPLE}
            value={judge.sample}
            onChange={(sample) => choose({ sample })}
          />
          <NumberField
            label="Output limit, tokens"
            whole
            min={16}
            max={200_000}
            value={judge.maxOutputTokens}
            onChange={(maxOutputTokens) => choose({ maxOutputTokens })}
          />
          <NumberField
            label="Judge's cap, $"
            blank="none"
            max={1e6}
            value={judge.cap}
            onChange={(cap: number | null) => choose({ cap })}
          />
        </>
      )}
    </fieldset>
  );
}
