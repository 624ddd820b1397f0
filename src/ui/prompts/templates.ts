import type { ScaffoldId } from '../../benchmarks/benchmark';
import { BENCHMARKS } from '../../benchmarks/catalogue';
import type { Prompt, Prompts } from '../../run/spec';

export interface TemplateName {
  role: string;
  part: keyof Prompt;
  title: string;
}

export function titleOfScaffold(id: ScaffoldId): string {
  const found = Object.values(BENCHMARKS).find(({ scaffold }) => scaffold.id === id);
  return found?.name.split(',')[0] ?? id;
}

/** Each text of a set of prompts, the main role's first. */
export function templatesIn(id: ScaffoldId, prompts: Prompts): TemplateName[] {
  const { roles = {} } = Object.values(BENCHMARKS).find(({ scaffold }) => scaffold.id === id)?.scaffold ?? {};
  return Object.entries(roles).flatMap(([role, { title }]): TemplateName[] =>
    !prompts[role]
      ? []
      : prompts[role].system === undefined
        ? [{ role, part: 'user', title }]
        : [
            { role, part: 'system', title: `${title}: system prompt` },
            { role, part: 'user', title: `${title}: each step` },
          ],
  );
}
