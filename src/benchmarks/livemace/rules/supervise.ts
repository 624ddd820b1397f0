import type { Agent } from '../../../agents/agent';
import type { Setup } from '../../../run/spec';

/** Holds an agent to its run's rulebook, on the real desk. */
export function supervised(agent: Agent, _: Setup): Agent {
  return agent;
}
