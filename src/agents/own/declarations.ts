// The editor's types. Those of the observation are made from the table that templates use.
import { VARIABLES, type Variable } from '../llm/variables';
import api from './api.txt?raw';

export const helpOf = ({ help }: Variable): string => help.replace(/\bnil\b/, 'null');

function typeOf({ type, help, fields }: Variable): string {
  if (type === 'list') return fields ? `${recordOf(fields)}[]` : 'string[]';
  return `${type === 'text' ? 'string' : type}${/\bnil\b/.test(help) ? ' | null' : ''}`;
}

function recordOf(fields: Record<string, Variable>): string {
  const lines = Object.entries(fields).map(
    ([name, field]) => `/** ${helpOf(field)} */\n${name}: ${typeOf(field)};`,
  );
  return `{\n${lines.join('\n')}\n}`;
}

export const DECLARATIONS = `/** All that is known at this bar's open. */\ninterface Observation ${recordOf(VARIABLES)}\n${api}`;
