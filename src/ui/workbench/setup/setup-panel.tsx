import './setup.css';
import { type JSX, useState } from 'react';
import { BUILT_IN } from '../../../../datasets/catalogue';
import { SCRIPTED_NAMES } from '../../../agents/names';
import { lacksKey } from '../../../models/connection';
import type { RunRecord } from '../../../run/record';
import { ModelPicker } from '../../models/model-picker';
import { Field } from '../../shared/fields';
import { useConnections } from '../../shared/queries';
import { openModels } from '../../shared/view';
import { type Draft, updateDraft, useDraft } from '../draft';
import { useDraftConnection } from '../use-plan';
import { AdoptSetup } from './adopt-setup';
import { CostPresetSelect } from './cost-settings';
import { SettingsDialog, type SettingsTab } from './settings-dialog';

const MARKETS = BUILT_IN.map((info) => ({
  info,
  windows: [
    ...info.windows,
    {
      id: 'all',
      name: `All of ${info.first.slice(0, 4)}–${info.last.slice(0, 4)}`,
      start: info.first,
      end: info.last,
    },
  ],
}));

const SCRIPTED = ['demo', 'buy-and-hold', 'momentum', 'sma-cross'] as const;

function MarketSelect({ id, onCustom }: { id: string; onCustom(): void }): JSX.Element {
  const { dataset, start, end } = useDraft();
  const current = MARKETS.find(({ info }) => info.id === dataset)?.windows.find(
    (named) => named.start === start && named.end === end,
  );
  const choose = (value: string): void => {
    const [datasetId, windowId] = value.split('/');
    const market = MARKETS.find(({ info }) => info.id === datasetId);
    const named = market?.windows.find((candidate) => candidate.id === windowId);
    if (!market || !named) onCustom();
    else
      updateDraft({
        dataset: datasetId,
        start: named.start,
        end: named.end,
        ...(datasetId !== dataset && { symbols: market.info.symbols }),
      });
  };
  return (
    <select
      id={id}
      value={current ? `${dataset}/${current.id}` : 'own'}
      onChange={({ target }) => choose(target.value)}
    >
      {!current && (
        <option value="own">
          {start} to {end}
        </option>
      )}
      {MARKETS.map(({ info, windows }) => (
        <optgroup key={info.id} label={info.name}>
          {windows.map((named) => (
            <option key={named.id} value={`${info.id}/${named.id}`}>
              {named.name} · {info.name}
            </option>
          ))}
        </optgroup>
      ))}
      <option value="custom">Other dates or symbols…</option>
    </select>
  );
}

function AgentSelect({ id }: { id: string }): JSX.Element {
  const { agent, connection, model } = useDraft();
  const names = useConnections().map((known) => known.id);
  const choose = (value: string): void => {
    const chosen = value.slice('llm/'.length);
    if (value === 'connect') openModels('');
    else if (value.startsWith('llm/'))
      updateDraft({ agent: 'llm', connection: chosen, model: chosen === connection ? model : '' });
    else updateDraft({ agent: value as Draft['agent'] });
  };
  return (
    <select
      id={id}
      value={agent === 'llm' ? `llm/${connection}` : agent}
      onChange={({ target }) => choose(target.value)}
    >
      <optgroup label="Language model">
        {agent === 'llm' && !names.includes(connection) && (
          <option value={`llm/${connection}`}>{connection} (not connected)</option>
        )}
        {names.map((name) => (
          <option key={name} value={`llm/${name}`}>
            LLM · {name}
          </option>
        ))}
        <option value="connect">Connect a model…</option>
      </optgroup>
      <optgroup label="Scripted, no model">
        {SCRIPTED.map((kind) => (
          <option key={kind} value={kind}>
            Scripted · {SCRIPTED_NAMES[kind]}
          </option>
        ))}
      </optgroup>
    </select>
  );
}

export function SetupPanel({ run }: { run?: RunRecord }): JSX.Element {
  const [tab, setTab] = useState<SettingsTab>();
  const { agent, model } = useDraft();
  const connection = useDraftConnection();
  return (
    <>
      <div className="panel-head">
        <h2>Set-up</h2>
        <button
          type="button"
          className="text-button push"
          onClick={() => setTab(agent === 'llm' || agent === 'sma-cross' ? 'Agent' : 'Market')}
        >
          More settings
        </button>
      </div>
      <div className="setup-rows stack">
        <Field label="Market">{(id) => <MarketSelect id={id} onCustom={() => setTab('Market')} />}</Field>
        <Field label="Agent">{(id) => <AgentSelect id={id} />}</Field>
        {agent === 'llm' && (
          <Field label="Model">
            {(id) => (
              <div className="row">
                <ModelPicker
                  id={id}
                  connection={connection}
                  model={model}
                  onChange={(name) => updateDraft({ model: name })}
                />
                {connection && lacksKey(connection) && (
                  <button type="button" className="badge warn" onClick={() => openModels(connection.id)}>
                    enter key
                  </button>
                )}
              </div>
            )}
          </Field>
        )}
        <Field label="Costs">{(id) => <CostPresetSelect id={id} onCustom={() => setTab('Costs')} />}</Field>
        {run && <AdoptSetup run={run} />}
      </div>
      {tab && <SettingsDialog tab={tab} onTab={setTab} />}
    </>
  );
}
