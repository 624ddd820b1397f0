import { type Consultation, schemaError } from '../../../agents/llm/consultation';
import { readObject } from '../../../agents/llm/read-answer';
import type { Message } from '../../../models/reply';
import { z } from '../../../schema';
import { counted } from '../../../text';
import type { Routing } from './events';
import { SELECT_TOOLS } from './scaffold';
import { PERMANENT, type Shelf } from './shelf';

const FEWEST_TOOLS = 11;
/** Providers refuse a request with more than 128, and a tool server needs room too. */
const MOST_TOOLS = 100;
const ATTEMPTS = 10;
const MOST_DROPPED = 30;
const NAME_CHARACTERS = 64;

const choice = z.object({ tools: z.array(z.string()) });

function complaintAbout(count: number): string | undefined {
  const makes = `With the five permanent tools that makes ${count}`;
  if (count < FEWEST_TOOLS) return `${makes}, and at least ${FEWEST_TOOLS} are needed.`;
  return count > MOST_TOOLS ? `${makes}, and the most is ${MOST_TOOLS}.` : undefined;
}

/** Asks the router until it names enough tools that exist. */
export async function route(
  consultation: Consultation,
  messages: Message[],
  shelf: Shelf,
): Promise<Omit<Routing, 'type' | 'step' | 'task'>> {
  let attempts = 0;
  let dropped: string[] = [];
  let problem: string | undefined;
  const names = await consultation.untilUsable<string[]>({
    role: 'router',
    messages,
    attempts: ATTEMPTS,
    reminder: 'Send the whole list again, as {"tools": [...]}.',
    judge(reply) {
      attempts++;
      const read = readObject(reply, 'tools', choice);
      if ('problem' in read) {
        problem = read.problem;
        return schemaError(problem);
      }
      const named = [...new Set(read.value.tools.map((name) => name.trim()))].filter(
        (name) => name !== SELECT_TOOLS && !PERMANENT.includes(name),
      );
      const known = named.filter((name) => shelf.has(name));
      const unknown = named.filter((name) => !shelf.has(name));
      dropped = unknown.slice(0, MOST_DROPPED).map((name) => name.slice(0, NAME_CHARACTERS));
      problem = complaintAbout(PERMANENT.length + known.length);
      if (!problem) return { value: known };
      return schemaError(
        dropped.length > 0 ? `Not in the catalogue: ${dropped.join(', ')}. ${problem}` : problem,
      );
    },
  });
  if (names)
    return { tools: names.map((name) => ({ name, relevance: shelf.relevanceOf(name) })), dropped, attempts };
  const failure = `The router gave no usable selection in ${counted(attempts, 'attempt')}. ${problem}`;
  return { tools: [], dropped, attempts, failure };
}
