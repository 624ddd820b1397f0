import { Plus, X } from 'lucide-react';
import type { JSX } from 'react';
import { AGENT_NAMES } from '../../agents/names';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import { builtInIdOf, versionLabel } from '../../prompts/version';
import { BENCHMARK_IDS, type BenchmarkId } from '../../run/spec';
import { Part } from '../experiments/parts';
import { RateFields } from '../models/model-fields';
import { ModelPicker } from '../models/model-picker';
import { usePromptVersions } from '../prompts/queries';
import { CheckField, Field, NumberField } from '../shared/fields';
import { IconButton } from '../shared/icon-button';
import { useConnections } from '../shared/queries';
import { openModels } from '../shared/view';
import { useDraft } from '../workbench/draft';
import { CONNECT_OPTION, ConnectionOptions } from '../workbench/setup/connection-options';
import { usePriceOf } from '../workbench/use-plan';
import { modelOf, workbenchName } from './entrants';
import { addEntry, changeEntry, type Entry, LIVE_SCRIPTED, updateForm, useForm, withBenchmark } from './form';

const MOST_AGENTS = 12;
/** No feed has A-shares. */
const SCAFFOLDS = BENCHMARK_IDS.filter((id) => !id.startsWith('ai-trader-cn'));

function PromptFields({ entry }: { entry: Entry }): JSX.Element {
  const { key, benchmark, version } = entry;
  const builtIn = builtInIdOf({ benchmark, preset: 'standard' });
  const versions = usePromptVersions().filter(
    ({ id, scaffold }) => scaffold === BENCHMARKS[benchmark].scaffold.id && id !== builtIn,
  );
  return (
    <>
      <Field
        label="Scaffold"
        hint={BENCHMARKS[benchmark].singleAsset ? 'It trades the first symbol only.' : undefined}
      >
        {(id) => (
          <select
            id={id}
            value={benchmark}
            title={BENCHMARKS[benchmark].about}
            onChange={({ target }) => changeEntry(key, withBenchmark(entry, target.value as BenchmarkId))}
          >
            {SCAFFOLDS.map((value) => (
              <option key={value} value={value}>
                {BENCHMARKS[value].name}
              </option>
            ))}
          </select>
        )}
      </Field>
      <Field label="Prompt">
        {(id) => (
          <select
            id={id}
            value={version}
            onChange={({ target }) => changeEntry(key, { version: target.value })}
          >
            <option value="">Built in</option>
            {version && !versions.some((one) => one.id === version) && (
              <option value={version}>Deleted</option>
            )}
            {versions.map((one) => (
              <option key={one.id} value={one.id}>
                {versionLabel(one)}
              </option>
            ))}
          </select>
        )}
      </Field>
    </>
  );
}

function AgentRow({ entry, place }: { entry: Entry; place: number }): JSX.Element {
  const { key, kind } = entry;
  const draft = useDraft();
  const library = usePromptVersions();
  const calls = modelOf(entry, draft);
  const connection = useConnections().find(({ id }) => id === calls?.connection);
  const { listed, price } = usePriceOf(connection, calls?.model ?? '');
  const choose = (value: string): void => {
    if (value === 'connect') openModels('');
    else if (value.startsWith('llm/'))
      changeEntry(key, { kind: 'llm', connection: value.slice(4), model: '' });
    else changeEntry(key, { kind: value as Entry['kind'] });
  };
  return (
    <fieldset className="forward-agent" aria-label={`Agent ${place + 1}`}>
      <div className="forward-fields">
        <Field label={`Agent ${place + 1}`}>
          {(id) => (
            <select
              id={id}
              value={kind === 'llm' ? `llm/${entry.connection}` : kind}
              onChange={({ target }) => choose(target.value)}
            >
              <option value="workbench">The agent on the workbench</option>
              <optgroup label="Models">
                <ConnectionOptions chosen={kind === 'llm' ? entry.connection : undefined} />
              </optgroup>
              <optgroup label="Scripted">
                {LIVE_SCRIPTED.map((one) => (
                  <option key={one} value={one}>
                    {AGENT_NAMES[one]}
                  </option>
                ))}
              </optgroup>
              {CONNECT_OPTION}
            </select>
          )}
        </Field>
        {kind === 'llm' ? (
          <>
            <Field label="Model">
              {(id) => (
                <ModelPicker
                  id={id}
                  connection={connection}
                  model={entry.model}
                  onChange={(model) => changeEntry(key, { model })}
                />
              )}
            </Field>
            <PromptFields entry={entry} />
          </>
        ) : (
          <p className="muted small forward-aside">
            {kind === 'workbench'
              ? `${workbenchName({ draft, library })}, as it is when you press Start.`
              : 'Scripted: no model calls, no key, no bill.'}
          </p>
        )}
        {calls?.model && (
          <div className="forward-rates">
            <RateFields of={calls} listed={listed} short />
            {Boolean(price?.input || price?.output) && (
              <NumberField
                label="Spending cap, $"
                blank="none"
                max={1e6}
                value={entry.cap}
                onChange={(cap: number | null) => changeEntry(key, { cap })}
              />
            )}
          </div>
        )}
      </div>
      <IconButton label={`Remove agent ${place + 1}`} onClick={() => changeEntry(key)}>
        <X size={15} />
      </IconButton>
    </fieldset>
  );
}

export function AgentsPart(): JSX.Element {
  const { entries, realistic } = useForm();
  const [first] = useConnections();
  const last = entries.findLast(({ kind }) => kind === 'llm');
  const unused = LIVE_SCRIPTED.find((kind) => !entries.some((entry) => entry.kind === kind)) ?? 'random';
  const add = (label: string, act: () => void): JSX.Element => (
    <button type="button" className="button" disabled={entries.length >= MOST_AGENTS} onClick={act}>
      <Plus size={14} /> {label}
    </button>
  );
  return (
    <Part title="Agents" about="Each has an account of its own, which rolls on and is never reset.">
      {entries.map((entry, place) => (
        <AgentRow key={entry.key} entry={entry} place={place} />
      ))}
      <div className="row forward-wrap">
        {first
          ? add('Add a model', () =>
              addEntry({ kind: 'llm', connection: last?.connection ?? first.id, model: last?.model ?? '' }),
            )
          : add('Connect a model', () => openModels(''))}
        {add('Add a scripted agent', () => addEntry({ kind: unused }))}
        {add("Add the workbench's agent", () => addEntry({ kind: 'workbench' }))}
      </div>
      <CheckField
        label="Realistic costs and textbook metrics"
        hint="Off, each benchmark keeps its published fees and rules. A real book is walked either way."
        value={realistic}
        onChange={(realistic) => updateForm({ realistic })}
      />
    </Part>
  );
}
