import type { Agent, Desk, Facilities } from '../../agents/agent';
import { Consultation } from '../../agents/llm/consultation';
import type { LlmSetup } from '../../run/spec';
import { listedTickers } from '../common';
import type { Ending } from './conversation';
import type { Kit } from './kit';

/** Plays a round at each decision, and records how it ended. Its fills stand even if it is cut short. */
export function everyRound(
  { decideEvery }: LlmSetup,
  { ask }: Facilities,
  { journal }: Kit,
  play: (consultation: Consultation) => Promise<Ending>,
): Agent {
  async function round(desk: Desk): Promise<void> {
    const known = desk.recent.length;
    const ending = await play(new Consultation(desk, ask));
    const events = desk.recent.slice(known);
    const traded = events.some(({ type }) => type === 'order' || type === 'timeout');
    const outcome = 'cause' in ending ? 'failed' : traded ? 'traded' : 'held';
    const reason =
      'cause' in ending
        ? `The round was cut short: ${ending.cause}${traded ? ' Its trades stand.' : ''}`
        : ending.words;
    journal.add(desk, outcome, reason, events);
    desk.record({ type: 'decision', step: desk.market.step, outcome, reason });
  }

  return (desk) => {
    journal.restate(desk);
    return desk.market.step % decideEvery === 0 && listedTickers(desk).length > 0 ? round(desk) : undefined;
  };
}
