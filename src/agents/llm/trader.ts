import { isMiscount } from '../../exchange/events';
import type { Instruction } from '../../exchange/orders';
import type { AskModel, Message, Reply } from '../../models/reply';
import type { Attempt } from '../../run/events';
import type { LlmSetup } from '../../run/spec';
import { type Agent, carryOut, type Desk } from '../agent';
import { brief } from './briefing';
import { remember, turnsInView, withHistory } from './memory';
import { parseReply } from './parse-reply';
import { compilePrompts } from './template';
import { splitThinking } from './thinking';

/** Of a reply that the model is shown again. A runaway one would fill the context. */
const LONGEST_ECHO = 4000;

// Some providers refuse an empty message.
const echoOf = (reply: Reply): string =>
  splitThinking(reply.text).answer.slice(0, LONGEST_ECHO) || '(no answer)';

function withListedCase(instruction: Instruction, { market }: Desk): Instruction {
  if (instruction.action !== 'trade') return instruction;
  const matches = market.tickers.filter(
    ({ symbol }) => symbol.toUpperCase() === instruction.symbol.toUpperCase(),
  );
  return matches.length === 1 ? { ...instruction, symbol: matches[0].symbol } : instruction;
}

/** An order into a halt or a guardrail is no error of the reply: it is sent, and the exchange turns it down. */
function judge(reply: Reply, desk: Desk): Pick<Attempt, 'instructions' | 'error'> {
  const parsed = parseReply(reply);
  if ('problem' in parsed) return { instructions: [], error: { kind: 'schema', message: parsed.problem } };
  const instructions = parsed.instructions.map((instruction) => withListedCase(instruction, desk));
  const rejections = desk.broker.rehearse(instructions);
  const miscount = rejections.find(isMiscount);
  if (!miscount) return { instructions };
  // A blocked sale may be why a later purchase lacks the cash.
  const message = [...new Set(rejections.map((rejection) => rejection.message))].slice(-4).join(' ');
  return { instructions, error: { kind: miscount.cause === 'invalid' ? 'schema' : 'arithmetic', message } };
}

function correction(reply: Reply, problem: string): Message[] {
  return [
    { role: 'assistant', content: echoOf(reply) },
    {
      role: 'user',
      content: `That answer could not be used, and nothing was traded. ${problem}\nSend your whole decision again, as JSON with "action", "symbol", "quantity" and "reason".`,
    },
  ];
}

function faultInSummary({ finish, text }: Reply): string | undefined {
  if (finish === 'length') return 'The summary was cut off at the output limit.';
  if (finish === 'filtered') return "The provider's content filter stopped the summary.";
  return splitThinking(text).answer ? undefined : 'The summary is empty.';
}

/** The sandbox's LLM agent. A reply with a mistake in it is not carried out at all. */
export function trader(setup: LlmSetup, ask: AskModel): Agent {
  const { trader: prompts, summary } = setup.prompts;
  const render = compilePrompts(prompts);
  const renderSummary = setup.history === 'summary' && compilePrompts({ ...prompts, ...summary }, 'summary');

  /** Gives the answer that stood, and how many calls it took. */
  async function decide(desk: Desk, request: Message[]): Promise<{ answer: string; calls: number }> {
    const { step, time } = desk.market;
    const remembered = turnsInView(desk.memory, setup).length;
    let messages = withHistory(request, desk.memory, setup);
    for (let index = 0; index < setup.maxAttempts; index++) {
      const reply = await ask({ step, time, index, role: 'trader', messages });
      const { instructions, error } = judge(reply, desk);
      desk.record({ type: 'attempt', step, index, reply, remembered, instructions, error });
      if (!error) {
        carryOut(desk, instructions);
        return { answer: echoOf(reply), calls: index + 1 };
      }
      messages = [...messages, ...correction(reply, error.message)];
    }
    desk.record({ type: 'decision', step, outcome: 'failed' });
    return { answer: '(no usable answer)', calls: setup.maxAttempts };
  }

  async function sumUp(desk: Desk, request: Message[], index: number): Promise<void> {
    const { step, time } = desk.market;
    const reply = await ask({
      step,
      time,
      index,
      role: 'summary',
      messages: withHistory(request, desk.memory, setup),
    });
    const error = faultInSummary(reply);
    desk.record({ type: 'summary', step, index, reply, error });
    if (!error) Object.assign(desk.memory, { summary: splitThinking(reply.text).answer, turns: [] });
  }

  async function takeTurn(desk: Desk): Promise<void> {
    const briefing = brief(desk, setup);
    const request = render(briefing);
    const { answer, calls } = await decide(desk, request);
    remember(desk.memory, { question: request[request.length - 1].content, answer }, setup);
    if (renderSummary && desk.memory.turns.length >= setup.historySteps)
      await sumUp(desk, renderSummary(briefing), calls);
  }

  return (desk) => (desk.market.step % setup.decideEvery === 0 ? takeTurn(desk) : undefined);
}
