// A fork changes who decides, from one step on. The earlier steps keep their own prompts.
import type { Scaffold } from '../benchmarks/benchmark';
import { same } from '../share/same';
import type { LlmSetup, Prompts, Voice } from './spec';

/** The model and prompts that decide a step. */
export function voiceAt(agent: LlmSetup, step: number): Voice {
  const { connection, model, temperature, reasoningEffort, maxOutputTokens, prompts, price } =
    agent.earlier?.find(({ until }) => step < until) ?? agent;
  return { connection, model, temperature, reasoningEffort, maxOutputTokens, prompts, price };
}

/** Prices aside. */
export function sameVoice(a: Voice, b: Voice): boolean {
  const essence = ({
    connection,
    model,
    temperature,
    reasoningEffort,
    maxOutputTokens,
    prompts,
  }: Voice): unknown => [connection, model, temperature, reasoningEffort, maxOutputTokens, prompts];
  return same(essence(a), essence(b));
}

/** Whether `voice` decides every step from `step` on already. */
export function decidesFrom(agent: LlmSetup, step: number, voice: Voice): boolean {
  const later = (agent.earlier ?? []).filter(({ until }) => until > step);
  return [...later, agent].every((other) => sameVoice(other, voice));
}

/** The agent that is `agent` before `step`, and `voice` from there on. */
export function withVoiceFrom(agent: LlmSetup, step: number, voice: Voice): LlmSetup {
  const { earlier = [], ...rest } = agent;
  if (step === 0) return { ...rest, ...voice };
  const kept = earlier.filter(({ until }) => until < step);
  return { ...rest, ...voice, earlier: [...kept, { ...voiceAt(agent, step - 1), until: step }] };
}

/** The roles that a fork at `step` cannot change: a benchmark's template that is no request steers it from the start. */
export function fixedRoles({ id, roles }: Scaffold, step: number): string[] {
  return step === 0 || id === 'sandbox'
    ? []
    : Object.keys(roles).filter((role) => roles[role].prompt.system === undefined);
}

/** Compiles each set of prompts once, and finds the one for a step. */
export function compiledByStep<T>(agent: LlmSetup, compile: (prompts: Prompts) => T): (step: number) => T {
  const earlier = (agent.earlier ?? []).map(({ until, prompts }) => ({ until, compiled: compile(prompts) }));
  const latest = compile(agent.prompts);
  return (step) => earlier.find(({ until }) => step < until)?.compiled ?? latest;
}
