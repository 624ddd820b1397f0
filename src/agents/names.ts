import type { AgentSetup } from '../run/spec';

export const SCRIPTED_NAMES: Record<Exclude<AgentSetup['kind'], 'llm'>, string> = {
  demo: 'Dip buyer',
  'buy-and-hold': 'Buy and hold',
  momentum: 'Momentum',
  'sma-cross': 'Moving-average crossover',
  orders: 'Order list',
};

export function agentName(agent: AgentSetup): string {
  return agent.kind === 'llm' ? agent.model : SCRIPTED_NAMES[agent.kind];
}
