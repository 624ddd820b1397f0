import { FILTERS, VARIABLES, type Variable } from './variables';

export interface Suggestion {
  name: string;
  kind: 'variable' | 'filter' | 'tag';
  type?: Variable['type'];
  help: string;
}

type Scope = Record<string, Variable>;

const TAGS: Record<string, string> = {
  for: 'for quote in quotes',
  endfor: 'Ends a loop.',
  if: 'if positions.size > 0',
  elsif: 'Another condition.',
  else: 'Otherwise.',
  endif: 'Ends a condition.',
  assign: 'assign limit = equity | times: 0.2',
  comment: 'Text that is not sent, up to endcomment.',
  endcomment: 'Ends a comment.',
};

/** A record is a variable that has fields but is not a list. */
const itemOf = (list: Variable): Variable => ({
  type: 'text',
  help: 'One item of a list.',
  fields: list.fields,
});

function membersOf(variable: Variable | undefined): Scope {
  if (variable?.type !== 'list') return variable?.fields ?? {};
  return {
    size: { type: 'number', help: 'How many there are.' },
    first: itemOf(variable),
    last: itemOf(variable),
  };
}

function scopeAt(scope: Scope, path: string[]): Scope {
  return path.reduce((within, name) => membersOf(within[name]), scope);
}

/** The variables, with those of the loops opened in `before`. */
function scopeAfter(before: string, variables: Scope): Scope {
  const scope = { ...variables };
  for (const [, name, source] of before.matchAll(/\{%-?\s*for\s+(\w+)\s+in\s+([\w.]+)/g)) {
    const path = source.split('.');
    const list = scopeAt(scope, path.slice(0, -1))[path[path.length - 1]];
    if (list) scope[name] = itemOf(list);
  }
  return scope;
}

/** The names that fit where the text `before` ends; none outside `{{ }}` and `{% %}`. */
export function suggestionsAfter(before: string, variables: Scope = VARIABLES): Suggestion[] {
  const opening = Math.max(before.lastIndexOf('{{'), before.lastIndexOf('{%'));
  const inside = before.slice(opening);
  if (opening < 0 || /\}\}|%\}/.test(inside)) return [];
  const named = (table: Record<string, string>, kind: Suggestion['kind']): Suggestion[] =>
    Object.entries(table).map(([name, help]) => ({ name, kind, help }));
  if (/^\{%-?\s*\w*$/.test(inside)) return named(TAGS, 'tag');
  if (/\|\s*\w*$/.test(inside)) return named(FILTERS, 'filter');
  const path = (/[\w.]*$/.exec(inside)?.[0] ?? '').split('.').slice(0, -1);
  return Object.entries(scopeAt(scopeAfter(before, variables), path)).map(([name, { type, help }]) => ({
    name,
    kind: 'variable',
    type,
    help,
  }));
}
