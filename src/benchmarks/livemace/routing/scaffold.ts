import { text } from '../../../agents/llm/variables';
import type { Scaffold } from '../../benchmark';
import { BASE_PROMPT, BASE_SCAFFOLD, BASE_VARIABLES, DONE_SIGNAL } from '../scaffold';
import routerUser from './prompts/router-step.liquid?raw';
import routerSystem from './prompts/router-system.liquid?raw';
import routing from './prompts/routing.liquid?raw';

export const SELECT_TOOLS = 'select_tools';

export const ROUTING_VARIABLES = {
  tool_catalogue: text('A line for each tool: its name and description. The same at every step.'),
  task: text('What the trader asked select_tools for. Empty in its own prompt.'),
};

const IDLE_SELECTION = [
  ...['consult_search_agent', 'read_file', 'get_market_clock'],
  ...['rank_returns', 'relative_strength_index', 'bollinger_bands'],
];

export const TOOLS_SCAFFOLD: Scaffold = {
  ...BASE_SCAFFOLD,
  id: 'livemace-tools',
  roles: {
    trader: { title: 'Trader', prompt: { ...BASE_PROMPT, system: `${BASE_PROMPT.system}\n${routing}` } },
    router: { title: 'Router', prompt: { system: routerSystem, user: routerUser } },
  },
  variables: { ...BASE_VARIABLES, ...ROUTING_VARIABLES },
  idleReply(role, _, { index }) {
    if (role === 'router') return JSON.stringify({ tools: IDLE_SELECTION });
    const input = JSON.stringify({ task: 'Read the news, and measure trend and risk.' });
    return index > 0 ? DONE_SIGNAL : { toolCalls: [{ id: 'idle', name: SELECT_TOOLS, input }] };
  },
  // For each of a round's two requests: the base's six turns, one to ask for tools, and the router's reply.
  guess: { calls: 4, input: 1500 },
};
