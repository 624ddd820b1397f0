import type { Instruction } from '../../exchange/orders';
import type { Message, Reply } from '../../models/reply';
import type { LlmSetup } from '../../run/spec';
import { compiledByStep } from '../../run/voices';
import { type Agent, carryOut, type Desk, type Facilities } from '../agent';
import { brief } from './briefing';
import { Consultation, echoOf, schemaError, type Verdict } from './consultation';
import { remember, turnsInView, withHistory } from './memory';
import { parseReply } from './parse-reply';
import { rehearse } from './rehearse';
import { compilePrompts } from './template';
import { splitThinking } from './thinking';

function withListedCase(instruction: Instruction, { market }: Desk): Instruction {
  if (instruction.action !== 'trade') return instruction;
  const matches = market.tickers.filter(
    ({ symbol }) => symbol.toUpperCase() === instruction.symbol.toUpperCase(),
  );
  return matches.length === 1 ? { ...instruction, symbol: matches[0].symbol } : instruction;
}

function judge(reply: Reply, desk: Desk): Verdict<{ instructions: Instruction[]; answer: string }> {
  const parsed = parseReply(reply);
  if ('problem' in parsed) return schemaError(parsed.problem);
  const instructions = parsed.instructions.map((instruction) => withListedCase(instruction, desk));
  return rehearse(desk, instructions, { instructions, answer: echoOf(reply) });
}

function faultInSummary({ finish, text }: Reply): string | undefined {
  if (finish === 'length') return 'The summary was cut off at the output limit.';
  if (finish === 'filtered') return "The provider's content filter stopped the summary.";
  return splitThinking(text).answer ? undefined : 'The summary is empty.';
}

/** The sandbox's LLM agent. A reply with a mistake in it is not carried out at all. */
export function trader(setup: LlmSetup, { ask }: Facilities): Agent {
  const templatesAt = compiledByStep(setup, ({ trader: prompts, summary }) => ({
    render: compilePrompts(prompts),
    renderSummary: setup.history === 'summary' && compilePrompts({ ...prompts, ...summary }, 'summary'),
  }));

  /** Gives the answer that stood. */
  async function decide(consultation: Consultation, request: Message[]): Promise<string> {
    const { desk } = consultation;
    const usable = await consultation.untilUsable({
      role: 'trader',
      messages: withHistory(request, desk.memory, setup),
      attempts: setup.maxAttempts,
      judge: (reply) => judge(reply, desk),
      reminder: 'Send your whole decision again, as JSON with "action", "symbol", "quantity" and "reason".',
      remembered: turnsInView(desk.memory, setup).length,
    });
    if (usable) carryOut(desk, usable.instructions);
    else desk.record({ type: 'decision', step: desk.market.step, outcome: 'failed' });
    return usable?.answer ?? '(no usable answer)';
  }

  async function sumUp(consultation: Consultation, request: Message[]): Promise<void> {
    const { desk } = consultation;
    const messages = withHistory(request, desk.memory, setup);
    const { index, reply } = await consultation.call({ role: 'summary', messages });
    const error = faultInSummary(reply);
    desk.record({ type: 'summary', step: desk.market.step, index, reply, error });
    if (!error) Object.assign(desk.memory, { summary: splitThinking(reply.text).answer, turns: [] });
  }

  async function takeTurn(desk: Desk): Promise<void> {
    const consultation = new Consultation(desk, ask);
    const { render, renderSummary } = templatesAt(desk.market.step);
    const briefing = brief(desk, setup);
    const request = render(briefing);
    const answer = await decide(consultation, request);
    remember(desk.memory, { question: request[request.length - 1].content, answer }, setup);
    if (renderSummary && desk.memory.turns.length >= setup.historySteps)
      await sumUp(consultation, renderSummary(briefing));
  }

  return (desk) => (desk.market.step % setup.decideEvery === 0 ? takeTurn(desk) : undefined);
}
