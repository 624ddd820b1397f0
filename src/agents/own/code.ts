// An agent that the user wrote is of the kind `own`, or, where it may call a model, `llm` with `code`.
import type { AgentSetup } from '../../run/spec';

export const OWN_AGENT = 'Your own agent';
export const USUAL_CALLS = 3;

export type OwnSetup = Extract<AgentSetup, { kind: 'own' | 'llm' }> & { code: string };

export function isOwn<T extends { kind: string }>(
  agent: T,
): agent is T & { kind: 'own' | 'llm'; code: string } {
  return 'code' in agent && agent.code !== undefined;
}

/** In one step. */
export function mostCalls(agent: OwnSetup): number {
  return agent.kind === 'llm' ? (agent.maxCalls ?? USUAL_CALLS) : 0;
}
