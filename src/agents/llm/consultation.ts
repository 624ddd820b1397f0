import type { Instruction } from '../../exchange/orders';
import type { AskModel, Call, Message, Reply } from '../../models/reply';
import type { Attempt } from '../../run/events';
import type { Desk } from '../agent';
import { splitThinking } from './thinking';

/** How much of a bad reply goes back with its correction. */
const LONGEST_ECHO = 4000;

// Some providers refuse an empty message.
export const echoOf = (reply: Reply): string =>
  splitThinking(reply.text).answer.slice(0, LONGEST_ECHO) || '(no answer)';

/** What a reply amounts to. With an error, it is not acted on. */
export type Verdict<T> = { instructions?: Instruction[] } & (
  | { value: T }
  | { error: NonNullable<Attempt['error']> }
);

export const schemaError = (message: string): Verdict<never> => ({ error: { kind: 'schema', message } });

interface Question<T> {
  role: string;
  messages: Message[];
  attempts: number;
  judge(reply: Reply): Verdict<T>;
  /** Closes a correction. */
  reminder: string;
  remembered?: number;
}

/** The calls of one step, numbered for the tape. */
export class Consultation {
  #calls = 0;

  constructor(
    readonly desk: Desk,
    private readonly ask: AskModel,
  ) {}

  async call(request: Omit<Call, 'step' | 'time' | 'index'>): Promise<{ index: number; reply: Reply }> {
    const { step, time } = this.desk.market;
    const index = this.#calls++;
    return { index, reply: await this.ask({ step, time, index, ...request }) };
  }

  /** Logs a reply, without what only its provider can read. */
  note(
    { index, reply: { native: _, ...reply } }: { index: number; reply: Reply },
    role: string,
    more: Partial<Pick<Attempt, 'remembered' | 'instructions' | 'error'>> = {},
  ): void {
    const { remembered = 0, instructions = [], error } = more;
    this.desk.record({
      type: 'attempt',
      step: this.desk.market.step,
      index,
      role,
      reply,
      remembered,
      instructions,
      error,
    });
  }

  /** Sends each bad reply back with its cause. Undefined when none was usable. */
  async untilUsable<T>(question: Question<T>): Promise<T | undefined> {
    const { role, attempts, judge, reminder, remembered } = question;
    let { messages } = question;
    for (let attempt = 0; attempt < attempts; attempt++) {
      const answer = await this.call({ role, messages });
      const verdict = judge(answer.reply);
      this.note(answer, role, { ...verdict, remembered });
      if ('value' in verdict) return verdict.value;
      const correction = `That answer could not be used, and nothing was traded. ${verdict.error.message}\n${reminder}`;
      messages = [
        ...messages,
        { role: 'assistant', content: echoOf(answer.reply) },
        { role: 'user', content: correction },
      ];
    }
    return undefined;
  }
}
