import type { JSX } from 'react';
import type { PromptLink } from '../../share/setup-link';
import { Callout } from '../shared/callout';
import { TextBlock } from '../shared/messages';
import { scaffoldOf, templateKey, useDraft } from '../workbench/draft';

const PARTS = [
  ['system', 'system prompt'],
  ['user', 'step prompt'],
] as const;

function templatesOf(link: PromptLink): { key: string; label: string; text: string }[] {
  return Object.entries(link.prompts).flatMap(([role, prompt]) =>
    PARTS.flatMap(([part, name]) => {
      const text = prompt[part];
      const label = `${scaffoldOf(link).roles[role].title}, ${name}`;
      return text === undefined ? [] : [{ key: templateKey(link, role, part), label, text }];
    }),
  );
}

export function OfferedPrompts({ link }: { link: PromptLink }): JSX.Element[] {
  return templatesOf(link).map(({ key, label, text }) => <TextBlock key={key} label={label} text={text} />);
}

/** Says which of the visitor's own prompts would be lost. */
export function ReplacedEdits({ link }: { link: PromptLink }): JSX.Element | null {
  const edits = useDraft((draft) => draft.edits);
  const replaced = templatesOf(link).filter(({ key, text }) => (edits[key] ?? text) !== text);
  if (replaced.length === 0) return null;
  return (
    <Callout tone="warn">
      Loading it replaces your own edits to: {replaced.map(({ label }) => label).join('; ')}.
    </Callout>
  );
}
