// Links to what is on the workbench. Each is checked as its visitor will check it, so a broken one is never sent.
import type { JSX } from 'react';
import { engine } from '../../api/worker';
import type { LlmSetup } from '../../run/spec';
import { isOwnDataset } from '../../share/carried-dataset';
import type { LinkContents } from '../../share/link';
import { withoutPrivateChoices } from '../../share/setup-link';
import { promptsOf, specOf, useDraft } from '../workbench/draft';
import { CopyLink } from './copy-link';

export function promptsInUse(
  prompts: LlmSetup['prompts'],
  { history }: Pick<LlmSetup, 'history'>,
): LlmSetup['prompts'] {
  return Object.fromEntries(
    Object.entries(prompts).filter(([role]) => role !== 'summary' || history === 'summary'),
  );
}

async function setupContents(): Promise<LinkContents> {
  const draft = useDraft.getState();
  if (draft.agent === 'llm' && !draft.model) throw new Error('Choose a model first: the link names it.');
  const spec = withoutPrivateChoices(specOf(draft));
  const { datasetHash } = await engine.checkSetupLink(spec);
  return { kind: 'setup', body: { spec, datasetHash } };
}

async function promptContents(): Promise<LinkContents> {
  const draft = useDraft.getState();
  const body = {
    benchmark: draft.benchmark,
    preset: draft.preset,
    prompts: promptsInUse(promptsOf(draft), draft),
  };
  await engine.checkPromptLink(body);
  return { kind: 'prompt', body };
}

export function CopySetupLink(): JSX.Element {
  const { agent, dataset } = useDraft();
  const about = [
    `It holds the market, the terms and ${agent === 'llm' ? 'the model with its settings and prompts, but no connection, price or cap' : 'the agent'}.`,
    ...(isOwnDataset(dataset) ? ['It needs your dataset, so send a run file that was made on it too.'] : []),
  ];
  return (
    <CopyLink label="Share" className="text-button push" about={about.join(' ')} contents={setupContents} />
  );
}

export function CopyPromptLink(): JSX.Element {
  return (
    <CopyLink
      label="Share prompt"
      className="text-button push"
      about="It holds the prompts, and nothing of the market or the model."
      contents={promptContents}
    />
  );
}
