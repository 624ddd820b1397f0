import { useMutation } from '@tanstack/react-query';
import { type JSX, useEffect, useState } from 'react';
import { importPrompts, refreshing } from '../../api/prompts';
import { engine } from '../../api/worker';
import { builtInPrompts } from '../../run/resolve-agent';
import { counted } from '../../text';
import { Callout } from '../shared/callout';
import { Dialog } from '../shared/dialog';
import { FileButton } from '../shared/file-button';
import { reportFailure } from '../shared/view';
import { scaffoldOf, useDraft } from '../workbench/draft';
import { promptNameOf, saveDraft, useDraftVersion } from './draft-version';
import { LabelForm } from './label-form';
import { PromptDiff } from './prompt-diff';
import { usePromptVersions } from './queries';
import { downloadPrompts, VersionDetail } from './version-detail';
import { VersionList } from './version-list';

/** Opens on the version `initial`, or else on what is in the editor. */
export function LibraryDialog({ initial, onClose }: { initial?: string; onClose(): void }): JSX.Element {
  const draft = useDraft();
  const library = usePromptVersions();
  const editor = useDraftVersion();
  const [chosen, setChosen] = useState(initial);
  const imports = useMutation({
    mutationFn: importPrompts,
    onSuccess: ({ added }) => setChosen(added.at(-1)?.id),
  });
  const version = library.find(({ id }) => id === chosen) ?? editor.saved;
  const { benchmark, preset } = draft;
  const scaffold = scaffoldOf(draft);

  // Every history starts from a built-in prompt, even before the first run.
  useEffect(() => {
    reportFailure(
      refreshing(engine.saveVersion({ benchmark, preset, prompts: builtInPrompts(scaffold, preset) })),
    );
  }, [benchmark, preset, scaffold]);

  return (
    <Dialog title="Prompt library" wide onClose={onClose}>
      <div className="library">
        <VersionList
          versions={library}
          scaffold={scaffold.id}
          current={editor.id}
          selected={version?.id ?? editor.id}
          onSelect={setChosen}
        />
        {version ? (
          <VersionDetail key={version.id} {...{ version, library, editor, onClose }} />
        ) : (
          <section className="version-detail" aria-label="In the editor">
            <LabelForm
              initial={{ name: promptNameOf(draft), note: '' }}
              action="Save version"
              save={(label) => saveDraft(draft, label)}
            />
            <PromptDiff scaffold={scaffold.id} before={editor.base.prompts} after={editor.prompts}>
              <span className="muted">Changes from {editor.base.label}</span>
            </PromptDiff>
          </section>
        )}
      </div>
      {imports.error && <Callout tone="down">Nothing was imported. {imports.error.message}</Callout>}
      <div className="row">
        <span className="muted small" role="status">
          {imports.data
            ? `Imported ${counted(imports.data.added.length, 'version')}; ${imports.data.known} had the same text as one here.`
            : 'Each run saves its prompts as a version. Equal texts are one version.'}
        </span>
        <FileButton
          className="button push"
          accept=".json,application/json"
          onFiles={([file]) => imports.mutate(file)}
        >
          Import
        </FileButton>
        <button type="button" className="button" onClick={() => reportFailure(downloadPrompts('tapebench'))}>
          Export all
        </button>
      </div>
    </Dialog>
  );
}
