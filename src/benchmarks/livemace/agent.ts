import type { Agent, Desk, Facilities } from '../../agents/agent';
import { remoteTools, type Tool } from '../../agents/tools/tool';
import type { LlmSetup } from '../../run/spec';
import type { OptionValues } from '../options';
import { briefingOf } from './briefing';
import { type Conversation, converse } from './conversation';
import { Kit } from './kit';
import { everyRound } from './rounds';
import { type BASE_OPTIONS, DONE_SIGNAL } from './scaffold';

/** What a configuration adds to the base agent, for one round. */
export interface Mechanism extends Pick<Conversation, 'intercept'> {
  /** In place of the base tools. Asked again at each turn. */
  tools?(): Tool[];
  /** The names of tools that may be offered later, which a tool server's must not take. */
  reserved?: { name: string }[];
  variables?: object;
}

/** LiveMACE's ReAct agent: a fresh conversation each round, in which it calls tools until it signals the end. */
export function reactAgent(
  setup: LlmSetup,
  facilities: Facilities,
  kit: Kit,
  mechanismFor: (desk: Desk) => Mechanism,
): Agent {
  const { turns, callsATurn } = setup.options as OptionValues<typeof BASE_OPTIONS>;
  return everyRound(setup, facilities, kit, async (consultation) => {
    const { desk } = consultation;
    const { tools = () => kit.tools, reserved = [], variables, intercept } = mechanismFor(desk);
    const ending = await converse(consultation, {
      role: 'trader',
      opening: facilities.render('trader', { ...briefingOf(desk, setup.decideEvery), ...variables }),
      tools() {
        const ours = tools();
        return [...ours, ...remoteTools(setup.remoteTools, [...ours, ...reserved])];
      },
      ...{ turns, callsATurn, intercept, maxAttempts: setup.maxAttempts },
      lacks: (text) =>
        text.includes(DONE_SIGNAL)
          ? undefined
          : `Go on with your tools, or end the round with ${DONE_SIGNAL}`,
    });
    return 'words' in ending ? { words: ending.words.replaceAll(DONE_SIGNAL, '').trim() } : ending;
  });
}

export function baseAgent(setup: LlmSetup, facilities: Facilities): Agent {
  return reactAgent(setup, facilities, new Kit(facilities), () => ({}));
}
