import type { Message } from '../../models/reply';
import type { LlmSetup } from '../../run/spec';

/** One earlier decision: what was asked, and the answer that stood. */
export interface Turn {
  question: string;
  answer: string;
}

/** What the agent carries from one decision to the next. */
export interface Memory {
  summary: string;
  /** Oldest first, and only those since the summary. */
  turns: Turn[];
}

export type HistorySetting = Pick<LlmSetup, 'history' | 'historySteps'>;

export function turnsInView({ turns }: Memory, { history, historySteps }: HistorySetting): Turn[] {
  if (history === 'none') return [];
  return history === 'last' ? turns.slice(-historySteps) : turns;
}

/** Puts the history before a request's question, as earlier messages, so that providers can cache it. */
export function withHistory(request: Message[], memory: Memory, setting: HistorySetting): Message[] {
  const [first, ...rest] = [
    ...turnsInView(memory, setting).flatMap(({ question, answer }): Message[] => [
      { role: 'user', content: question },
      { role: 'assistant', content: answer },
    ]),
    ...request.slice(-1),
  ];
  const note =
    setting.history === 'summary' && memory.summary
      ? `# Your note on earlier steps\n${memory.summary}\n\n`
      : '';
  return [...request.slice(0, -1), { ...first, content: note + first.content }, ...rest];
}

export function remember(memory: Memory, turn: Turn, setting: HistorySetting): void {
  memory.turns.push(turn);
  memory.turns = turnsInView(memory, setting);
}
