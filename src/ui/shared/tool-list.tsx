import type { JSX } from 'react';
import type { ToolDefinition } from '../../models/reply';
import { TextBlock } from './messages';

/** The tools that a request offers. */
export function ToolList({ tools }: { tools?: ToolDefinition[] }): JSX.Element | null {
  if (!tools) return null;
  const lines = tools.map(
    ({ name, description, parameters }) =>
      `${name}(${Object.keys(parameters.properties ?? {}).join(', ')})\n  ${description}`,
  );
  return <TextBlock label="tools" text={lines.join('\n')} />;
}
