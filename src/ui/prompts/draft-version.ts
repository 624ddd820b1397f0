// Where the prompts in the editor stand in the library.
import { useEffect, useMemo } from 'react';
import { refreshing } from '../../api/prompts';
import { engine } from '../../api/worker';
import { builtInName, type PromptVersion, versionIdOf, versionLabel, withFiled } from '../../prompts/version';
import { builtInPrompts } from '../../run/resolve-agent';
import { PROMPT_PRESET_IDS, type Prompts } from '../../run/spec';
import { type Draft, editPrompt, promptsOf, scaffoldOf, updateDraft, useDraft } from '../workbench/draft';
import { usePromptVersions } from './queries';

/** As a run would get them: an edit to the summary counts only where a summary is asked for. */
export function runPromptsOf(draft: Draft): Prompts {
  const prompts = promptsOf(draft);
  const { summary } = builtInPrompts(scaffoldOf(draft), draft.preset);
  return summary && draft.history !== 'summary' ? { ...prompts, summary } : prompts;
}

/** The name under which an edit is filed. */
export function promptNameOf(draft: Draft): string {
  return draft.basedOn[builtInName(draft)]?.name ?? builtInName(draft);
}

export interface DraftVersion {
  id: string;
  prompts: Prompts;
  /** Undefined for an edit that has been neither saved nor run. */
  saved?: PromptVersion;
  label: string;
  /** What it was made from. */
  base: { label: string; prompts: Prompts };
}

export function useDraftVersion(): DraftVersion {
  const draft = useDraft();
  const library = usePromptVersions();
  const slot = builtInName(draft);
  const version = useMemo((): DraftVersion => {
    const scaffold = scaffoldOf(draft);
    const prompts = runPromptsOf(draft);
    const id = versionIdOf(scaffold.id, prompts);
    const saved = library.find((one) => one.id === id);
    const earlier = saved
      ? library
          .filter(
            (one) => one.scaffold === saved.scaffold && one.name === saved.name && one.number < saved.number,
          )
          .sort((a, b) => b.number - a.number)[0]
      : library.find((one) => one.id === draft.basedOn[slot]?.id);
    const builtIn = { label: `the built-in ${slot}`, prompts: builtInPrompts(scaffold, draft.preset) };
    const base = earlier ? { label: versionLabel(earlier), prompts: earlier.prompts } : builtIn;
    const edited = id !== versionIdOf(scaffold.id, builtIn.prompts);
    const label = saved
      ? versionLabel(saved)
      : `${earlier ? base.label : `${slot} v1`}${edited ? ', edited' : ''}`;
    return { id, prompts, saved, label, base };
  }, [draft, library, slot]);

  const { id, name } = version.saved ?? {};
  useEffect(() => {
    const { basedOn } = useDraft.getState();
    if (id && name && (basedOn[slot]?.id !== id || basedOn[slot].name !== name))
      updateDraft({ basedOn: { ...basedOn, [slot]: { id, name } } });
  }, [id, name, slot]);
  return version;
}

/** The label that the editor's prompts have, or will get when they are filed. */
export function futureLabelOf(draft: Draft, library: PromptVersion[]): string {
  const prompts = runPromptsOf(draft);
  const id = versionIdOf(scaffoldOf(draft).id, prompts);
  const filed = withFiled(library, { ...draft, prompts, name: promptNameOf(draft), createdAt: 0 });
  return versionLabel(filed.find((version) => version.id === id) as PromptVersion);
}

export function saveDraft(draft: Draft, label: { name?: string; note?: string }): Promise<PromptVersion> {
  const { benchmark, preset } = draft;
  const filing = { benchmark, preset, prompts: runPromptsOf(draft), name: promptNameOf(draft), ...label };
  return refreshing(engine.saveVersion(filing));
}

/** Puts a version in the editor. What it replaces is saved first. */
export async function restore(version: PromptVersion): Promise<void> {
  const now = useDraft.getState();
  const own = version.scaffold === 'sandbox' && PROMPT_PRESET_IDS.find((id) => id === version.name);
  const draft = { ...now, preset: own || now.preset };
  const { summary } = builtInPrompts(scaffoldOf(draft), draft.preset);
  // A summary that neither side uses stays as it is.
  const keepsSummary = draft.history !== 'summary' && version.prompts.summary?.user === summary?.user;
  await saveDraft(keepsSummary ? draft : { ...draft, history: 'summary' }, {
    note: 'Saved before a restore',
  });
  updateDraft({
    preset: draft.preset,
    // Its own summary prompt is part of it only where summaries are asked for.
    history: keepsSummary ? draft.history : 'summary',
    basedOn: { ...draft.basedOn, [builtInName(draft)]: { id: version.id, name: version.name } },
  });
  for (const [role, prompt] of Object.entries(version.prompts))
    if (role !== 'summary' || !keepsSummary) editPrompt(draft, role, prompt);
}
