import type { Consultation } from '../../agents/llm/consultation';
import { refusal, type Tool } from '../../agents/tools/tool';
import { type LoopRules, ToolLoop } from '../../agents/tools/tool-loop';
import type { Message, ToolCall } from '../../models/reply';
import { canonical } from '../../share/same';
import { counted } from '../../text';

const MOST_USES = 5;
const WARNED_TURNS = 5;

/** Equal for calls that differ only in spacing or in the order of their arguments. */
export function identityOf({ name, input }: Pick<ToolCall, 'name' | 'input'>): string {
  try {
    return `${name} ${canonical(JSON.parse(input.trim() || '{}'))}`;
  } catch {
    return `${name} ${input}`;
  }
}

export interface Conversation extends Pick<LoopRules, 'intercept'> {
  role: string;
  opening: Message[];
  tools(): Tool[];
  turns: number;
  callsATurn: number;
  /** Equal calls are all made, since a plan may hold equal trades. */
  mayRepeat?: boolean;
  /** Replies in a row that may get nowhere. */
  maxAttempts: number;
  /** What is still wanted of a reply; undefined when it ends the conversation. */
  lacks(text: string): string | undefined;
}

/** Its closing words, or why it never came to them. */
export type Ending = { words: string } | { cause: string };

function limitsOf({ callsATurn, intercept, mayRepeat }: Conversation): LoopRules {
  if (mayRepeat) return { admit: (calls) => calls.slice(0, callsATurn), intercept };
  const uses = new Map<string, number>();
  return {
    admit(calls) {
      const seen = new Set<string>();
      return calls.filter((call) => seen.size < callsATurn && seen.size < seen.add(identityOf(call)).size);
    },
    intercept(call) {
      const count = (uses.get(identityOf(call)) ?? 0) + 1;
      uses.set(identityOf(call), count);
      return count > MOST_USES
        ? refusal(`This same call has been made ${MOST_USES} times. Use its answer.`)
        : intercept?.(call);
    },
  };
}

/** One role's loop of replies and tool calls, within the paper's limits. */
export async function converse(consultation: Consultation, conversation: Conversation): Promise<Ending> {
  const { role, opening, tools, turns, callsATurn, maxAttempts, lacks } = conversation;
  const { desk } = consultation;
  const loop = new ToolLoop(consultation, role, tools, opening, limitsOf(conversation));
  let stalls = 0;
  for (let left = turns - 1; left >= 0; left--) {
    const turn = await loop.turn();
    const said: string[] = [];
    if ('problem' in turn) said.push(turn.problem);
    else if (!turn.calledTools) {
      const wanted = lacks(turn.text);
      if (wanted === undefined) return { words: turn.text };
      said.push(wanted);
    } else if (turn.dropped > 0) {
      const once = conversation.mayRepeat ? '' : ', and none twice';
      const text = `Dropped ${counted(turn.dropped, 'tool call')}: a turn takes ${callsATurn}${once}.`;
      desk.record({ type: 'note', step: desk.market.step, kind: 'remark', text });
      said.push(text);
    }
    stalls = 'problem' in turn || !turn.calledTools ? stalls + 1 : 0;
    if (stalls >= maxAttempts)
      return {
        cause: `${counted(stalls, 'attempt')} in a row neither called a tool nor finished. ${said[0]}`,
      };
    if (left > 0 && left <= WARNED_TURNS) said.push(`You have ${counted(left, 'turn')} left. Finish soon.`);
    if (said.length > 0) loop.say(said.join(' '));
  }
  return { cause: `it had not finished after ${counted(turns, 'turn')}.` };
}
