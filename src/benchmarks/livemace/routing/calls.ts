// Pairs the calls that a model asked for with their answers, and finds the fault of each.
import { NO_SUCH_TOOL, unmadeCalls } from '../../../agents/tools/tool-loop';
import type { ToolCall } from '../../../models/reply';
import type { RunEvent, ToolUse } from '../../../run/events';
import { identityOf } from '../conversation';

/** How the answer begins when a tool exists but has not been selected. */
export const NOT_SELECTED = 'Not selected: ';

export const INVENTED = 'no such tool';

export interface MadeCall {
  name: string;
  /** One at most, so that no call counts twice. */
  fault?: string;
}

const says = ({ output }: ToolUse, lead: string): boolean => output.startsWith(`{"error":"${lead}`);

function faultOf(use: ToolUse): string | undefined {
  if (use.outcome === 'refused') return 'an error';
  if (use.outcome === 'answered')
    return /^(|null|""|\{\}|\[\])$/.test(use.output.trim()) ? 'an empty answer' : undefined;
  if (says(use, NO_SUCH_TOOL)) return INVENTED;
  return says(use, NOT_SELECTED) ? 'not selected' : 'bad arguments';
}

/** Of one round. `dropped` counts those that were asked for and never made. */
export function callsOf(events: RunEvent[]): { made: MadeCall[]; dropped: number } {
  const made: MadeCall[] = [];
  // Newest first. A router's replies come between a call and its answer.
  const replies: { role: string; waiting: ToolCall[] }[] = [];
  const firstFaults = new Map<string, string | undefined>();
  let dropped = 0;
  for (const event of events) {
    // Each delegation is a new conversation, which has not seen the earlier answers.
    if (event.type === 'delegation') firstFaults.clear();
    if (event.type === 'attempt') {
      replies.unshift({ role: event.role, waiting: [...(event.reply.toolCalls ?? [])] });
      dropped += unmadeCalls(event);
    }
    if (event.type !== 'tool') continue;
    const isIt = ({ name, input }: ToolCall): boolean => name === event.name && input === event.input;
    const asker = replies.find(({ waiting }) => waiting.some(isIt));
    asker?.waiting.splice(asker.waiting.findIndex(isIt), 1);
    const key = `${asker?.role} ${identityOf(event)}`;
    // A plan may hold equal trades, and the executor's tool refuses any that it does not.
    if (firstFaults.has(key) && asker?.role !== 'executor')
      made.push({ name: event.name, fault: firstFaults.get(key) === INVENTED ? INVENTED : 'a repeat' });
    else {
      firstFaults.set(key, faultOf(event));
      made.push({ name: event.name, fault: faultOf(event) });
    }
  }
  return { made, dropped: replies.reduce((sum, { waiting }) => sum + waiting.length, dropped) };
}
