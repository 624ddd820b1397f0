import { number, text } from '../../../agents/llm/variables';
import type { Scaffold } from '../../benchmark';
import type { Option } from '../../options';
import { BASE_OPTIONS, BASE_SCAFFOLD, BASE_VARIABLES } from '../scaffold';
import analyst from './prompts/analyst.liquid?raw';
import coder from './prompts/coder.liquid?raw';
import coderStep from './prompts/coder-step.liquid?raw';
import critic from './prompts/critic.liquid?raw';
import executor from './prompts/executor.liquid?raw';
import executorStep from './prompts/executor-step.liquid?raw';
import manager from './prompts/manager.liquid?raw';
import managerStep from './prompts/manager-step.liquid?raw';
import news from './prompts/news.liquid?raw';
import report from './prompts/report.liquid?raw';
import specialistStep from './prompts/specialist-step.liquid?raw';
import trading from './prompts/trading.liquid?raw';
import { SPECIALISTS, titleOf } from './roles';

// The least of the first two lets the manager hear each specialist once, as a preview needs.
export const TEAM_OPTIONS = {
  managerSteps: {
    label: "Manager's steps",
    hint: 'A round with no plan by then fails.',
    default: 100,
    min: 6,
    max: 200,
  },
  callsARound: {
    label: 'Calls to reach a plan',
    hint: 'Of the manager and all specialists together, in a round.',
    default: 150,
    min: 11,
    max: 2000,
  },
  specialistTurns: {
    label: "Specialist's turns",
    hint: 'Each time that it is called.',
    default: 20,
    min: 1,
    max: 100,
  },
  executorTurns: {
    label: "Executor's turns",
    hint: 'Fills stand if they run out.',
    default: 24,
    min: 1,
    max: 100,
  },
  callsATurn: BASE_OPTIONS.callsATurn,
} satisfies Record<string, Option>;

export const TEAM_VARIABLES = {
  instruction: text('What the manager asks of this specialist. Empty for the manager and the executor.'),
  evidence: text(
    'A line of JSON each: the last 10 items for the manager, 6 for Analyst and Critic, else none.',
  ),
  conflicts: text('Opposed stances of Trading and News, and doubts. Empty if there are none.'),
  log: text('The last 16 lines of what has happened in this round, with why a reply was refused.'),
  call_counts: text('How often each specialist has been called in this round.'),
  steps_left: number("The manager's steps that remain."),
  calls_left: number('The model calls that remain for the manager and the specialists.'),
  files: text('The paths of the saved files, a line each.'),
  plan: text("For the executor: the plan's trades, a line of JSON each."),
};

const specialist = (job: string) => ({ system: `${job}\n${report}`, user: specialistStep });
const PROMPTS = {
  manager: { system: manager, user: managerStep },
  trading: specialist(trading),
  news: specialist(news),
  coder: { ...specialist(coder), user: coderStep },
  analyst: specialist(analyst),
  critic: specialist(critic),
  executor: { system: executor, user: executorStep },
};

const HOLD = { operation: 'hold' };

/** The manager calls each specialist in turn, and then has the executor hold. */
const idleReply: Scaffold['idleReply'] = (role, _, { index }) => {
  if (role === 'manager') {
    const next = SPECIALISTS[index / 2];
    return JSON.stringify(
      next
        ? { action: 'call_agent', role: next, instruction: "(the manager's instruction)" }
        : { action: 'finish', trades: [HOLD] },
    );
  }
  if (role === 'executor' && index === 2 * SPECIALISTS.length + 1)
    return { toolCalls: [{ id: 'hold', name: 'execute_trade', input: JSON.stringify(HOLD) }] };
  return `(the answer of ${titleOf(role)})`;
};

export const TEAM_SCAFFOLD: Scaffold = {
  ...BASE_SCAFFOLD,
  id: 'livemace-multi-agent',
  roles: Object.fromEntries(
    Object.entries(PROMPTS).map(([role, prompt]) => [role, { title: titleOf(role), prompt }]),
  ),
  variables: { ...BASE_VARIABLES, ...TEAM_VARIABLES },
  options: TEAM_OPTIONS,
  idleReply,
  // An idle round opens 12 conversations. With their tools they take about 21 calls: the manager 6,
  // Trading 4, News, Coder and the executor 3 each, Analyst and Critic 1 each.
  guess: { calls: 21 / 12, input: 900 },
};
