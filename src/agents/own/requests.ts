import type { Answer, Surroundings } from '../../sandbox/sandbox';
import { z } from '../../schema';
import { counted, quantityText } from '../../text';
import type { Consultation } from '../llm/consultation';
import { faultOf } from '../llm/read-answer';
import { splitThinking } from '../llm/thinking';
import type { Tool } from '../tools/tool';

const MOST_TOOL_CALLS = 200;
const LONGEST_PROMPT = 400_000;
const LONGEST_INPUT = 100_000;

const text = z.string().regex(/\S/);
const promptSchema = z.union([
  text.transform((content) => [{ role: 'user' as const, content }]),
  z
    .array(z.object({ role: z.enum(['system', 'user', 'assistant']), content: text }))
    .refine((all) => all.at(-1)?.role === 'user'),
]);

/** Answers one step's calls to the model and the tools. */
export function requestsOf(
  consultation: Consultation,
  tools: Tool[],
  mostCalls: number,
): Surroundings['request'] {
  const { desk } = consultation;
  const asked: string[] = [];
  let used = 0;

  async function ask(prompt: unknown): Promise<Answer> {
    if (mostCalls === 0)
      return { error: 'This agent has no model to ask. Choose one under Calls, or test hasModel.' };
    const messages = promptSchema.safeParse(prompt).data;
    if (!messages)
      return {
        error:
          "ask takes a text, or a list of { role, content } that ends with the user's. None may be empty.",
      };
    const json = JSON.stringify(messages);
    if (json.length > LONGEST_PROMPT)
      return { error: `A prompt may have ${quantityText(LONGEST_PROMPT)} characters.` };
    if (asked.length >= mostCalls) return { error: `A step may make ${counted(mostCalls, 'model call')}.` };
    const repeat = asked.filter((earlier) => earlier === json).length;
    asked.push(json);
    const answer = await consultation.call({ role: 'script', messages, repeat });
    const value = splitThinking(answer.reply.text).answer;
    const error = faultOf(answer.reply) ?? (value ? undefined : 'The reply is empty.');
    consultation.note(answer, 'script', error ? { error: { kind: 'schema', message: error } } : {});
    return error ? { error } : { value };
  }

  async function use(named: unknown, values: unknown): Promise<Answer> {
    const tool = tools.find(({ name }) => name === named);
    const input = JSON.stringify(values);
    if (!tool || !input?.startsWith('{') || input.length > LONGEST_INPUT)
      return { error: `A tool takes one object, of up to ${quantityText(LONGEST_INPUT)} characters.` };
    if (++used > MOST_TOOL_CALLS) return { error: `A step may make ${MOST_TOOL_CALLS} tool calls.` };
    const result = await tool.use(values as object, consultation);
    desk.record({ type: 'tool', step: desk.market.step, name: tool.name, input, ...result });
    const value = JSON.parse(result.output);
    return result.outcome === 'answered' ? { value } : { error: `${tool.name}: ${value.error}` };
  }

  return (name, [first, second]) => (name === 'ask' ? ask(first) : use(first, second));
}
