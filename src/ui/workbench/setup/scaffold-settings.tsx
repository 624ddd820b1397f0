import type { JSX } from 'react';
import { BENCHMARKS } from '../../../benchmarks/catalogue';
import type { Option, OptionValue } from '../../../benchmarks/options';
import { useToolServers } from '../../models/use-tool-servers';
import { CheckField, Field, NumberField } from '../../shared/fields';
import { useDatasets } from '../../shared/queries';
import { scaffoldOf, updateDraft, useDraft } from '../draft';

function OptionField({ name, option }: { name: string; option: Option }): JSX.Element {
  const draft = useDraft();
  const { id } = scaffoldOf(draft);
  const { label, hint } = option;
  const value = draft.options[id]?.[name] ?? option.default;
  const onChange = (next: OptionValue): void =>
    updateDraft({ options: { ...draft.options, [id]: { ...draft.options[id], [name]: next } } });
  if ('min' in option) {
    const field = { label, hint, whole: true, min: option.min, max: option.max, onChange };
    return option.blank ? (
      <NumberField {...field} blank={option.blank} value={value as number | null} />
    ) : (
      <NumberField {...field} value={value as number} />
    );
  }
  if (!('blank' in option))
    return <CheckField label={label} hint={hint} value={Boolean(value)} onChange={onChange} />;
  return (
    <Field label={label} hint={hint}>
      {(field) => (
        <input
          id={field}
          placeholder={option.blank}
          value={String(value)}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </Field>
  );
}

function SymbolCount(): JSX.Element | null {
  const { dataset, symbols } = useDraft();
  const all = useDatasets().data?.find(({ id }) => id === dataset)?.symbols;
  if (!all) return null;
  return (
    <NumberField
      label="Number of stocks"
      hint={`The first so many of ${all.length}.`}
      whole
      min={1}
      max={all.length}
      value={symbols.length}
      onChange={(count) => updateDraft({ symbols: all.slice(0, count) })}
    />
  );
}

function ToolServerChoice(): JSX.Element {
  const chosen = useDraft((draft) => draft.toolServers);
  const names = [...new Set([...useToolServers().map(({ id }) => id), ...chosen])];
  const toggle = (name: string, on: boolean): void =>
    updateDraft({ toolServers: names.filter((other) => (other === name ? on : chosen.includes(other))) });
  return (
    <div className="stack">
      {names.map((name) => (
        <CheckField
          key={name}
          label={`Tools of "${name}"`}
          value={chosen.includes(name)}
          onChange={(on) => toggle(name, on)}
        />
      ))}
      <p className={`small ${chosen.length > 0 ? 'warn' : 'muted'}`}>
        Add tools from an MCP server under Models. They are not cut at the clock, so they can leak the future,
        and blind mode cannot mask them.
      </p>
    </div>
  );
}

/** The settings that only the chosen benchmark's agent has. */
export function ScaffoldSettings(): JSX.Element {
  const {
    name,
    about,
    source,
    paper = source?.paper,
    scaffold,
  } = BENCHMARKS[useDraft((draft) => draft.benchmark)];
  return (
    <section className="stack">
      <h3>{name}</h3>
      <p className="muted small">
        {about} After {paper}.
      </p>
      <div className="field-grid">
        {Object.entries(scaffold.options).map(([key, option]) => (
          <OptionField key={key} name={key} option={option} />
        ))}
        {scaffold.id === 'stockbench' && <SymbolCount />}
      </div>
      {scaffold.usesTools && <ToolServerChoice />}
      <h3>Model</h3>
    </section>
  );
}
