import type { Instruction } from '../../exchange/orders';
import type { AskModel, Message, Reply } from '../../models/reply';
import type { Attempt } from '../../run/events';
import type { LlmSetup } from '../../run/spec';
import type { Agent, Desk } from '../agent';
import { brief } from './briefing';
import { parseReply } from './parse-reply';
import { compilePrompts } from './template';
import { splitThinking } from './thinking';

/** Of a reply that goes back for correction. A runaway one would fill the context. */
const LONGEST_ECHO = 4000;

function withListedCase(instruction: Instruction, { market }: Desk): Instruction {
  if (instruction.action !== 'trade') return instruction;
  const matches = market.tickers.filter(
    ({ symbol }) => symbol.toUpperCase() === instruction.symbol.toUpperCase(),
  );
  return matches.length === 1 ? { ...instruction, symbol: matches[0].symbol } : instruction;
}

function judge(reply: Reply, desk: Desk): Pick<Attempt, 'instructions' | 'error'> {
  const parsed = parseReply(reply);
  if ('problem' in parsed) return { instructions: [], error: { kind: 'schema', message: parsed.problem } };
  const instructions = parsed.instructions.map((instruction) => withListedCase(instruction, desk));
  const rejection = desk.broker.rehearse(instructions);
  if (!rejection) return { instructions };
  return {
    instructions,
    error: { kind: rejection.cause === 'invalid' ? 'schema' : 'arithmetic', message: rejection.message },
  };
}

function correction(reply: Reply, problem: string): Message[] {
  return [
    // Some providers refuse an empty message.
    { role: 'assistant', content: splitThinking(reply.text).answer.slice(0, LONGEST_ECHO) || '(no answer)' },
    {
      role: 'user',
      content: `That answer could not be used, and nothing was traded. ${problem}\nSend your whole decision again, as JSON with "action", "symbol", "quantity" and "reason".`,
    },
  ];
}

/** The sandbox's LLM agent. A reply is carried out whole or not at all. */
export function trader(setup: LlmSetup, ask: AskModel): Agent {
  const render = compilePrompts(setup.prompts.trader);

  async function decide(desk: Desk): Promise<void> {
    const { step, time } = desk.market;
    let messages = render(brief(desk, setup));
    for (let index = 0; index < setup.maxAttempts; index++) {
      const reply = await ask({ step, time, index, messages });
      const { instructions, error } = judge(reply, desk);
      desk.record({ type: 'attempt', step, index, reply, instructions, error });
      if (error) {
        messages = [...messages, ...correction(reply, error.message)];
        continue;
      }
      const outcome = instructions.some(({ action }) => action !== 'hold') ? 'traded' : 'held';
      const reason = instructions.flatMap((instruction) => instruction.reason ?? []).join('\n');
      desk.record({ type: 'decision', step, outcome, reason });
      for (const instruction of instructions) desk.broker.submit(instruction);
      return;
    }
    desk.record({ type: 'decision', step, outcome: 'failed' });
  }

  return (desk) => (desk.market.step % setup.decideEvery === 0 ? decide(desk) : undefined);
}
