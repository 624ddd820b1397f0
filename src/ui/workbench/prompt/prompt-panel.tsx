import './prompt.css';
import { Tabs } from 'radix-ui';
import { type JSX, lazy, Suspense, useState } from 'react';
import { PROMPT_PRESETS, SUMMARY_PROMPT, samePrompts } from '../../../agents/llm/presets';
import { PROMPT_PRESET_IDS, type PromptPair, type PromptPresetId } from '../../../run/spec';
import { Confirm } from '../../shared/dialog';
import { Guard } from '../../shared/guard';
import { useConnections } from '../../shared/queries';
import { openModels } from '../../shared/view';
import { editPrompt, editSummaryPrompt, promptsOf, updateDraft, useDraft } from '../draft';
import type { Scene } from '../selection';
import { RequestPreview } from './request-preview';

const PromptEditor = lazy(async () => ({ default: (await import('./prompt-editor')).PromptEditor }));

type Tab = keyof PromptPair | 'summary' | 'preview';
const TABS: Record<Tab, string> = {
  system: 'Prompt',
  user: 'Each step',
  summary: 'Summary',
  preview: 'Preview',
};

const LABELS = { system: 'System prompt', user: 'Step prompt', summary: 'Summary prompt' };

export function PromptPanel({ scene }: { scene?: Scene }): JSX.Element {
  const [chosenTab, setTab] = useState<Tab>('system');
  const [resetting, setResetting] = useState(false);
  const { agent, preset, edits, history, summaryPrompt } = useDraft();
  const tabs = Object.entries(TABS).filter(([name]) => name !== 'summary' || history === 'summary');
  const tab = tabs.some(([name]) => name === chosenTab) ? chosenTab : 'system';
  const connected = useConnections().length > 0;
  const prompts = { ...promptsOf({ preset, edits }), summary: summaryPrompt ?? SUMMARY_PROMPT };
  const isEdited = (id: PromptPresetId): boolean =>
    !samePrompts(promptsOf({ preset: id, edits }), PROMPT_PRESETS[id]);
  const edited = tab === 'summary' ? summaryPrompt !== null : isEdited(preset);
  return (
    <Tabs.Root className="prompt-panel" value={tab} onValueChange={(value) => setTab(value as Tab)}>
      <div className="panel-head">
        <Tabs.List className="tabs" aria-label="Prompt">
          {tabs.map(([value, title]) => (
            <Tabs.Trigger key={value} value={value}>
              {title}
            </Tabs.Trigger>
          ))}
        </Tabs.List>
        <select
          className="compact push"
          aria-label="Built-in prompt"
          value={preset}
          onChange={({ target }) => updateDraft({ preset: target.value as PromptPresetId })}
        >
          {PROMPT_PRESET_IDS.map((id) => (
            <option key={id} value={id}>
              {id}
              {isEdited(id) ? ' •' : ''}
            </option>
          ))}
        </select>
      </div>
      <Tabs.Content value={tab} className="prompt-body" tabIndex={-1}>
        {tab === 'preview' ? (
          <RequestPreview scene={scene} />
        ) : (
          <Guard>
            <Suspense fallback={<pre className="panel-body mono prose muted">{prompts[tab]}</pre>}>
              <PromptEditor
                name={tab === 'summary' ? tab : `${preset}/${tab}`}
                label={LABELS[tab]}
                text={prompts[tab]}
                onChange={(text) =>
                  tab === 'summary' ? editSummaryPrompt(text) : editPrompt(preset, { [tab]: text })
                }
              />
            </Suspense>
          </Guard>
        )}
      </Tabs.Content>
      {tab !== 'preview' && (
        <p className="prompt-note row muted small">
          <span>
            {agent !== 'llm'
              ? 'This agent uses no prompt.'
              : edited
                ? 'Your edits are saved.'
                : 'Type {{ for variables.'}
          </span>
          {agent !== 'llm' && (
            <button type="button" className="link-button" onClick={() => openModels()}>
              {connected ? 'Use a model' : 'Connect a model'}
            </button>
          )}
          {edited && (
            <button type="button" className="text-button push" onClick={() => setResetting(true)}>
              Reset
            </button>
          )}
        </p>
      )}
      {resetting && (
        <Confirm
          title="Reset the prompt?"
          action="Reset"
          onClose={() => setResetting(false)}
          onConfirm={() =>
            tab === 'summary' ? editSummaryPrompt(SUMMARY_PROMPT) : editPrompt(preset, PROMPT_PRESETS[preset])
          }
        >
          {tab === 'summary'
            ? 'The summary prompt goes back to its'
            : `Both parts of the ${preset} prompt go back to their`}{' '}
          built-in text. Runs keep the prompt that they were made with.
        </Confirm>
      )}
    </Tabs.Root>
  );
}
