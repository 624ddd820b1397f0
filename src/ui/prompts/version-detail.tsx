import { useMutation } from '@tanstack/react-query';
import { Download, Pencil, Trash2 } from 'lucide-react';
import { type JSX, useMemo, useState } from 'react';
import { refreshing } from '../../api/prompts';
import { engine } from '../../api/worker';
import { startingMoney } from '../../evaluation/scoring';
import { type PromptVersion, versionIdsOfRun, versionLabel } from '../../prompts/version';
import { counted } from '../../text';
import { Callout } from '../shared/callout';
import { Confirm } from '../shared/dialog';
import { CheckField } from '../shared/fields';
import { returnText } from '../shared/format';
import { IconButton } from '../shared/icon-button';
import { useRuns } from '../shared/queries';
import { hrefOf } from '../shared/route';
import { saveFile } from '../shared/save';
import { scaffoldOf, useDraft } from '../workbench/draft';
import { type DraftVersion, restore } from './draft-version';
import { LabelForm } from './label-form';
import { PromptDiff } from './prompt-diff';
import { titleOfScaffold } from './templates';

export async function downloadPrompts(name: string, ids?: string[]): Promise<void> {
  saveFile(await engine.exportPrompts(ids), name, 'prompts.json');
}

function RunsMadeWith({ id, onOpen }: { id: string; onOpen(): void }): JSX.Element {
  const all = useRuns().data;
  const runs = useMemo(
    () => all?.filter(({ setup }) => versionIdsOfRun(setup).includes(id)) ?? [],
    [all, id],
  );
  if (runs.length === 0) return <p className="muted small">No saved run was made with it.</p>;
  return (
    <details className="version-runs small">
      <summary className="muted">{counted(runs.length, 'run')} made with it</summary>
      {runs.map((run) => (
        <p key={run.id} className="row">
          <a className="clip" href={hrefOf({ screen: 'workbench', runId: run.id })} onClick={onOpen}>
            {run.name}
          </a>
          <span className="push">
            {run.status === 'finished' ? returnText(run.equity / startingMoney(run) - 1) : run.status}
          </span>
        </p>
      ))}
    </details>
  );
}

interface VersionDetailProps {
  version: PromptVersion;
  library: PromptVersion[];
  editor: DraftVersion;
  onClose(): void;
}

export function VersionDetail({ version, library, editor, onClose }: VersionDetailProps): JSX.Element {
  const [mode, setMode] = useState<'label' | 'delete'>();
  const [whole, setWhole] = useState(false);
  const [chosen, setChosen] = useState<string>();
  const action = useMutation({ mutationFn: (act: () => Promise<unknown>) => act() });
  const fits = useDraft((draft) => scaffoldOf(draft).id === version.scaffold);
  const label = versionLabel(version);
  const others = library
    .filter(({ id, scaffold }) => scaffold === version.scaffold && id !== version.id)
    .sort((a, b) => a.name.localeCompare(b.name) || b.number - a.number);
  const history = others.filter(({ name }) => name === version.name);
  const choices = [
    ...others.map((other) => ({ ...other, label: versionLabel(other) })),
    ...(fits && !editor.saved ? [{ ...editor, label: 'the editor' }] : []),
  ];
  const previous = history.find(({ number }) => number < version.number);
  const against = choices.find(({ id }) => id === (chosen ?? previous?.id));
  return (
    <section className="version-detail" aria-label={label}>
      <div className="row">
        <h3 className="nowrap">{label}</h3>
        <span className="muted clip" title={version.note}>
          {version.note}
        </span>
        <span className="push" />
        <IconButton label="Name and note" onClick={() => setMode(mode ? undefined : 'label')}>
          <Pencil size={15} />
        </IconButton>
        <IconButton
          label="Export this version"
          onClick={() => action.mutate(() => downloadPrompts(label, [version.id]))}
        >
          <Download size={15} />
        </IconButton>
        <IconButton label="Delete this version" onClick={() => setMode('delete')}>
          <Trash2 size={15} />
        </IconButton>
        <button
          type="button"
          className="button primary"
          title="Puts it in the editor. What is there now is saved first."
          disabled={!fits || editor.id === version.id}
          onClick={() => action.mutate(() => restore(version).then(onClose))}
        >
          Restore
        </button>
      </div>
      {!fits && (
        <p className="muted small">
          To restore it, choose {titleOfScaffold(version.scaffold)} on the workbench.
        </p>
      )}
      {action.error && <Callout tone="down">{action.error.message}</Callout>}
      {mode === 'label' && (
        <LabelForm
          initial={version}
          action="Save"
          save={(given) =>
            refreshing(engine.relabelVersion(version.id, given, whole)).then(() => setMode(undefined))
          }
        >
          {(name) =>
            name !== version.name &&
            history.length > 0 && (
              <CheckField
                label={`Rename all ${history.length + 1} versions of ${version.name}`}
                value={whole}
                onChange={setWhole}
              />
            )
          }
        </LabelForm>
      )}
      <PromptDiff scaffold={version.scaffold} before={(against ?? version).prompts} after={version.prompts}>
        <label className="row muted nowrap">
          Changes from
          <select
            className="compact"
            value={against?.id ?? ''}
            onChange={({ target }) => setChosen(target.value)}
          >
            <option value="">itself</option>
            {choices.map((choice) => (
              <option key={choice.id} value={choice.id}>
                {choice.label}
              </option>
            ))}
          </select>
        </label>
      </PromptDiff>
      <RunsMadeWith id={version.id} onOpen={onClose} />
      {mode === 'delete' && (
        <Confirm
          title="Delete this version?"
          action="Delete"
          onClose={() => setMode(undefined)}
          onConfirm={() => action.mutate(() => refreshing(engine.removeVersion(version.id)))}
        >
          {label} will be gone for good.
        </Confirm>
      )}
    </section>
  );
}
