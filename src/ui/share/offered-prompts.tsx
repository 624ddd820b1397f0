import type { JSX } from 'react';
import type { PromptLink } from '../../share/setup-link';
import { Callout } from '../shared/callout';
import { TextBlock } from '../shared/messages';
import { scaffoldOf, templateKey, useDraft } from '../workbench/draft';

const PARTS = [
  ['system', 'system prompt'],
  ['user', 'step prompt'],
] as const;

/** A link's prompts in full, and a warning if loading them would lose the visitor's own. */
export function OfferedPrompts({ link }: { link: PromptLink }): JSX.Element {
  const edits = useDraft((draft) => draft.edits);
  const templates = Object.entries(link.prompts).flatMap(([role, prompt]) =>
    PARTS.flatMap(([part, name]) => {
      const text = prompt[part];
      const label = `${scaffoldOf(link).roles[role].title}, ${name}`;
      return text === undefined ? [] : [{ key: templateKey(link, role, part), label, text }];
    }),
  );
  const replaced = templates.filter(({ key, text }) => (edits[key] ?? text) !== text);
  return (
    <>
      {templates.map(({ key, label, text }) => (
        <TextBlock key={key} label={label} text={text} />
      ))}
      {replaced.length > 0 && (
        <Callout tone="warn">
          Loading it replaces your own edits to: {replaced.map(({ label }) => label).join('; ')}.
        </Callout>
      )}
    </>
  );
}
