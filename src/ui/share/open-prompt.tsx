import type { JSX } from 'react';
import { engine } from '../../api/worker';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import { promptLinkSchema } from '../../share/setup-link';
import { Callout } from '../shared/callout';
import { redirect } from '../shared/route';
import { chooseBenchmark } from '../workbench/choices';
import { editPrompt, scaffoldOf, updateDraft, useDraft } from '../workbench/draft';
import { type Fact, Offer } from './offer';
import { useCheckedLink } from './use-checked-link';

export function OpenPrompt({ body }: { body: unknown }): JSX.Element {
  const scaffold = useDraft((draft) => scaffoldOf(draft).id);
  const { checked, meanwhile } = useCheckedLink(body, promptLinkSchema, async (link) => {
    await engine.checkPromptLink(link);
    return { link, datasets: await engine.datasets() };
  });
  if (!checked) return meanwhile;
  const { link, datasets } = checked;
  const { name } = BENCHMARKS[link.benchmark];
  const sandbox = link.benchmark === 'sandbox';
  // Each scaffold has its own variables, so its prompts work with no other.
  const switches = scaffoldOf(link).id !== scaffold;
  const load = (): void => {
    if (switches) chooseBenchmark(link.benchmark, datasets);
    if (sandbox) updateDraft({ preset: link.preset });
    for (const [role, prompt] of Object.entries(link.prompts)) editPrompt(link, role, prompt);
    redirect({ screen: 'workbench' });
  };
  const facts: Fact[] = [['Written for', sandbox ? `${name}, as the ${link.preset} prompt` : name]];
  return (
    <Offer title="This link holds a prompt" facts={facts} prompts={link} action="Load it" onAgree={load}>
      {switches ? (
        <Callout tone="warn">Your workbench will switch to {name}, with its market and terms.</Callout>
      ) : (
        <p className="muted">The rest of your set-up stays as it is, and nothing runs.</p>
      )}
    </Offer>
  );
}
