import type { ToolDefinition } from '../../models/reply';
import type { ToolUse } from '../../run/events';
import { describeIssues, z } from '../../schema';
import type { Consultation } from '../llm/consultation';

export type ToolAnswer = Pick<ToolUse, 'output' | 'outcome'>;

export interface Tool extends ToolDefinition {
  /** Where it is not one of ours. */
  server?: string;
  /** `input` is parsed JSON, not yet checked. */
  use(input: object, consultation: Consultation): ToolAnswer | Promise<ToolAnswer>;
}

export const answer = (value: unknown): ToolAnswer => ({
  output: JSON.stringify(value),
  outcome: 'answered',
});
export const refusal = (error: string): ToolAnswer => ({
  output: JSON.stringify({ error }),
  outcome: 'refused',
});
export const invalid = (error: string): ToolAnswer => ({
  output: JSON.stringify({ error }),
  outcome: 'invalid',
});

/** One of our own. Its arguments are described and checked by the same schema. */
export function defineTool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  use: (
    input: z.infer<z.ZodObject<Shape>>,
    desk: Consultation['desk'],
    consultation: Consultation,
  ) => ToolAnswer | Promise<ToolAnswer>,
): Tool {
  const schema = z.object(shape);
  const { $schema: _, additionalProperties: _open, ...parameters } = z.toJSONSchema(schema);
  return {
    name,
    description,
    parameters,
    use(input, consultation) {
      const parsed = schema.safeParse(input);
      return parsed.success
        ? use(parsed.data, consultation.desk, consultation)
        : invalid(`Bad arguments: ${describeIssues(parsed.error)}.`);
    },
  };
}

/** The tools of tool servers. A name that is taken, or that providers refuse, is changed for the model only. */
export function remoteTools(
  offered: (ToolDefinition & { server: string })[],
  ours: Pick<Tool, 'name'>[],
): Tool[] {
  const taken = new Set(ours.map(({ name }) => name));
  return offered.map(({ server, name: tool, ...definition }) => {
    const plain = tool
      .replace(/[^\w-]/g, '_')
      .replace(/^(?![a-z_])/i, '_')
      .slice(0, 60);
    let name = plain;
    for (let copy = 2; taken.has(name); copy++) name = `${plain}_${copy}`;
    taken.add(name);
    return {
      ...definition,
      name,
      server,
      async use(input, consultation) {
        const messages = [{ role: 'user' as const, content: JSON.stringify(input) }];
        const { reply } = await consultation.call({ role: 'tool', messages, remote: { server, tool } });
        return { output: reply.text, outcome: reply.text.startsWith('Error: ') ? 'refused' : 'answered' };
      },
    };
  });
}
