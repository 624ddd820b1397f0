import type { JSX } from 'react';
import { LARGEST_SAMPLE } from '../../judge/judge';
import { ConnectionField, RateFields } from '../models/model-fields';
import { ModelPicker } from '../models/model-picker';
import { Field, NumberField } from '../shared/fields';
import { useJudge, useJudgeChoice } from './choice';

const choose = useJudgeChoice.setState;

/** `noun` names one of the things that are sampled. */
export function JudgeFields({ noun, disabled }: { noun: string; disabled: boolean }): JSX.Element {
  const { judge, connection, listed } = useJudge();
  return (
    <fieldset className="field-grid judge-fields" disabled={disabled}>
      <ConnectionField value={judge.connection} onChange={(id) => choose({ connection: id, model: '' })} />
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
          <RateFields of={judge} listed={listed} />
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
