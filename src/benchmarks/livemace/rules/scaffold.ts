import { text } from '../../../agents/llm/variables';
import type { Scaffold } from '../../benchmark';
import { BASE_PROMPT, BASE_SCAFFOLD, BASE_VARIABLES } from '../scaffold';
import coverage from './prompts/step.liquid?raw';
import rules from './prompts/system.liquid?raw';

export const RULES_VARIABLES = {
  rulebook: text('A line for each rule: its id, level, topic and sentence. The same at every step.'),
  rule_mode: text('"enforced" if an order that would break a hard rule is refused, and else "scored".'),
  rule_coverage: text('A line for each rule that picks symbols, with those that it covers now.'),
};

const prompt = { system: `${BASE_PROMPT.system}\n${rules}`, user: `${coverage}${BASE_PROMPT.user}` };

export const RULES_SCAFFOLD: Scaffold = {
  ...BASE_SCAFFOLD,
  id: 'livemace-rules',
  roles: { trader: { title: 'Trader', prompt } },
  variables: { ...BASE_VARIABLES, ...RULES_VARIABLES },
};
