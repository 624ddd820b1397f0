import { PROMPT_PRESETS } from '../agents/llm/presets';
import { USUAL_CALLS } from '../agents/own/code';
import type { Scaffold } from '../benchmarks/benchmark';
import { readOptions } from '../benchmarks/options';
import { withoutUndefined } from '../schema';
import type { CheckedSpec } from './resolve';
import type { AgentSetup, Prompt, PromptPresetId, Prompts } from './spec';

type LlmSpec = Extract<CheckedSpec['agent'], { kind: 'llm' }>;

/** By role. Only the sandbox has several to choose from. */
export function builtInPrompts({ id, roles }: Scaffold, preset: PromptPresetId): Record<string, Prompt> {
  const prompts = Object.fromEntries(Object.entries(roles).map(([role, { prompt }]) => [role, prompt]));
  return id === 'sandbox' ? { ...prompts, trader: PROMPT_PRESETS[preset] } : prompts;
}

/** `base` with the parts that a spec or a fork gives. */
export function withPrompts(
  base: Prompts,
  { prompt, prompts: given = {} }: Pick<LlmSpec, 'prompt' | 'prompts'>,
  scaffold: Scaffold,
): Prompts {
  const prompts = { ...base };
  const roles = Object.keys(scaffold.roles);
  if (prompt !== undefined) prompts[roles[0]] = { ...prompts[roles[0]], system: prompt };
  for (const [role, parts = {}] of Object.entries(given)) {
    if (!roles.includes(role))
      throw new Error(`Bad run spec: this benchmark has no role "${role}". It has ${roles.join(', ')}.`);
    if (parts.system !== undefined && prompts[role].system === undefined)
      throw new Error(`Bad run spec: the role "${role}" has no system prompt of its own.`);
    prompts[role] = { ...prompts[role], ...withoutUndefined(parts) };
  }
  return prompts;
}

function checkCodeFields({
  code,
  maxCalls,
  prompt,
  prompts,
  options,
  toolServers,
  history,
  preset,
}: LlmSpec): void {
  if (code === undefined && maxCalls !== undefined)
    throw new Error('Bad run spec: "maxCalls" goes with "code".');
  const steered =
    prompt !== undefined ||
    history !== 'none' ||
    preset !== 'standard' ||
    Object.keys({ ...prompts, ...options }).length + toolServers.length > 0;
  if (code !== undefined && steered)
    throw new Error(
      'Bad run spec: an agent with "code" writes its own requests, so it takes no prompts, history, options or tool servers.',
    );
}

export function resolveAgent(agent: CheckedSpec['agent'], scaffold: Scaffold, stride = 1): AgentSetup {
  if (agent.kind === 'own') return { ...agent, decideEvery: agent.decideEvery ?? stride };
  if (agent.kind !== 'llm') return agent;
  checkCodeFields(agent);
  const { prompt: _, price, decideEvery = stride, temperature, maxOutputTokens, ...settings } = agent;
  if (scaffold.id !== 'sandbox' && (agent.history !== 'none' || agent.preset !== 'standard'))
    throw new Error(
      'Bad run spec: "history" and "preset" belong to the sandbox. This benchmark has its own.',
    );
  if (!scaffold.usesTools && agent.toolServers.length > 0)
    throw new Error("Bad run spec: this benchmark's agent calls no tools, so it takes no tool servers.");
  return {
    ...settings,
    decideEvery,
    ...scaffold.settings,
    ...(withoutUndefined({ temperature, maxOutputTokens }) as object),
    prompts: withPrompts(builtInPrompts(scaffold, agent.preset), agent, scaffold),
    options: readOptions(scaffold.options, agent.options),
    remoteTools: [],
    price: price ?? null,
    ...(agent.code !== undefined && { prompts: {}, options: {}, maxCalls: agent.maxCalls ?? USUAL_CALLS }),
  };
}
