import { OWN_AGENT } from '../../../agents/own/code';
import { CallsField } from '../../own-agent/calls-field';
import { chooseConnection } from '../choices';
import { CONNECT_OPTION, ConnectionOptions } from './connection-options';
import './setup.css';
import { type JSX, memo, useState } from 'react';
import { AGENT_NAMES, SCRIPTED_KINDS } from '../../../agents/names';
import { BENCHMARKS } from '../../../benchmarks/catalogue';
import { describeDisturbances, describeGuardrails } from '../../../exchange/describe-terms';
import { termsOf } from '../../../exchange/terms';
import { lacksKey } from '../../../models/connection';
import type { RunRecord } from '../../../run/record';
import { BlindNotes, BlindSwitch } from '../../contamination/blind-switch';
import { ContaminationDialog } from '../../contamination/contamination-dialog';
import { CutoffBadge } from '../../contamination/cutoff-badge';
import { RulebookRow } from '../../livemace/rulebook-row';
import { ModelPicker } from '../../models/model-picker';
import { CopySetupLink } from '../../share/draft-links';
import { Field } from '../../shared/fields';
import { useDatasets } from '../../shared/queries';
import { openModels } from '../../shared/view';
import { type Draft, hasCode, updateDraft, useDraft } from '../draft';
import { useDraftConnection } from '../use-plan';
import { AdoptSetup } from './adopt-setup';
import { BenchmarkSelect } from './benchmark-select';
import { CostPresetSelect } from './cost-settings';
import { MarketSelect } from './market-select';
import { SettingsDialog, type SettingsTab } from './settings-dialog';
import { VenueSelect } from './venue-settings';

const onOrOff = (sentences: string[]): string => (sentences.length > 0 ? `${sentences.length} on` : 'off');

function AgentSelect({ id }: { id: string }): JSX.Element {
  const { agent, connection, dataset, recording } = useDraft();
  const own = useDraft(hasCode);
  const recorded = useDatasets().data?.find((info) => info.id === dataset)?.recorded ?? [];
  const choose = (value: string): void => {
    if (value !== 'connect') updateDraft({ coded: value === 'own' });
    if (value === 'connect') openModels('');
    else if (value.startsWith('llm/')) chooseConnection(value.slice('llm/'.length));
    else if (value.startsWith('recording/'))
      updateDraft({ agent: 'recording', recording: value.slice('recording/'.length) });
    else updateDraft({ agent: value as Draft['agent'] });
  };
  return (
    <select
      id={id}
      value={
        own
          ? 'own'
          : agent === 'llm'
            ? `llm/${connection}`
            : agent === 'recording'
              ? `recording/${recording}`
              : agent
      }
      onChange={({ target }) => choose(target.value)}
    >
      <optgroup label="Language model">
        {CONNECT_OPTION}
        <ConnectionOptions chosen={agent === 'llm' && !own ? connection : undefined} />
      </optgroup>
      <optgroup label="Scripted, no model">
        {SCRIPTED_KINDS.map((kind) => (
          <option key={kind} value={kind}>
            Scripted · {AGENT_NAMES[kind]}
          </option>
        ))}
      </optgroup>
      {recorded.length > 0 && (
        <optgroup label="Recorded trades, under your costs">
          {recorded.map((name) => (
            <option key={name} value={`recording/${name}`}>
              Recorded · {name}
            </option>
          ))}
        </optgroup>
      )}
      <optgroup label="You">
        <option value="own">{OWN_AGENT}</option>
        <option value="person">Trade by hand</option>
      </optgroup>
    </select>
  );
}

export const SetupPanel = memo(({ run }: { run?: RunRecord }): JSX.Element => {
  const [tab, setTab] = useState<SettingsTab>();
  const draft = useDraft();
  const { agent, model } = draft;
  const terms = termsOf(draft);
  const connection = useDraftConnection();
  const [probing, setProbing] = useState(false);
  const origin = useDatasets().data?.find(({ id }) => id === draft.dataset)?.origin;
  const sitting = { model, connection: draft.connection, window: draft, origin };
  return (
    <>
      <div className="panel-head">
        <h2>Set-up</h2>
        <CopySetupLink />
        <button
          type="button"
          className="text-button"
          onClick={() => setTab(['llm', 'own', 'sma-cross'].includes(agent) ? 'Agent' : 'Market')}
        >
          More settings
        </button>
      </div>
      <div className="setup-rows stack">
        <BenchmarkSelect />
        <Field label="Market">{(id) => <MarketSelect id={id} onCustom={() => setTab('Market')} />}</Field>
        {draft.benchmark === 'sandbox' && (
          <Field label="Venue">{(id) => <VenueSelect id={id} onCustom={() => setTab('Venue')} />}</Field>
        )}
        <Field label="Agent">
          {(id) => (
            <div className="row">
              <AgentSelect id={id} />
              {agent === 'llm' && <BlindSwitch />}
            </div>
          )}
        </Field>
        {hasCode(draft) && <CallsField />}
        {agent === 'llm' && draft.blind && <BlindNotes onProbe={() => setProbing(true)} />}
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
                {connection && lacksKey(connection) ? (
                  <button type="button" className="badge warn" onClick={() => openModels(connection.id)}>
                    enter key
                  </button>
                ) : (
                  model && <CutoffBadge {...sitting} onClick={() => setProbing(true)} />
                )}
              </div>
            )}
          </Field>
        )}
        <Field label="Costs">{(id) => <CostPresetSelect id={id} onCustom={() => setTab('Costs')} />}</Field>
        {BENCHMARKS[draft.benchmark].rulebook && <RulebookRow />}
        <p className="row muted small">
          <button type="button" className="text-button" onClick={() => setTab('Guardrails')}>
            Guardrails: <span className="link-button">{onOrOff(describeGuardrails(terms))}</span>
          </button>
          <button type="button" className="text-button push" onClick={() => setTab('Disturbances')}>
            Disturbances: <span className="link-button">{onOrOff(describeDisturbances(terms))}</span>
          </button>
        </p>
      </div>
      {run && <AdoptSetup run={run} />}
      {probing && <ContaminationDialog sitting={sitting} onClose={() => setProbing(false)} />}
      {tab && <SettingsDialog tab={tab} onTab={setTab} />}
    </>
  );
});
