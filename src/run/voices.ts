// A fork changes who decides, from one step on. The earlier steps keep their own prompts.
import type { LlmSetup, Prompts, Voice } from './spec';

/** The model and prompts that decide a step. */
export function voiceAt(agent: LlmSetup, step: number): Voice {
  const { connection, model, temperature, reasoningEffort, maxOutputTokens, prompts, price } =
    agent.earlier?.find(({ until }) => step < until) ?? agent;
  return { connection, model, temperature, reasoningEffort, maxOutputTokens, prompts, price };
}

/** The agent that is `agent` before `step`, and `voice` from there on. */
export function withVoiceFrom(agent: LlmSetup, step: number, voice: Voice): LlmSetup {
  const { earlier = [], ...rest } = agent;
  if (step === 0) return { ...rest, ...voice };
  const kept = earlier.filter(({ until }) => until < step);
  return { ...rest, ...voice, earlier: [...kept, { ...voiceAt(agent, step - 1), until: step }] };
}

/** Compiles each set of prompts once, and finds the one for a step. */
export function compiledByStep<T>(agent: LlmSetup, compile: (prompts: Prompts) => T): (step: number) => T {
  const earlier = (agent.earlier ?? []).map(({ until, prompts }) => ({ until, compiled: compile(prompts) }));
  const latest = compile(agent.prompts);
  return (step) => earlier.find(({ until }) => step < until)?.compiled ?? latest;
}
