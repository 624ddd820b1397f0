import { brief } from '../agents/llm/briefing';
import { compilePrompts } from '../agents/llm/template';
import type { Dataset } from '../market/dataset';
import { billOf, estimateInput } from '../models/bill';
import type { ReasoningEffort } from '../models/settings';
import { Simulation } from './simulation';
import type { LlmSetup, Setup } from './spec';

export interface Forecast {
  /** One a decision; corrections add more. */
  calls: number;
  inputTokens: number;
  outputTokens: number;
  /** Null when the model's price is unknown. */
  dollars: number | null;
}

/** Guesses at a reply's length, reasoning included. */
const OUTPUT_TOKENS: Record<ReasoningEffort, number> = {
  none: 150,
  default: 400,
  low: 600,
  medium: 1500,
  high: 3000,
};
/** Positions and past orders, which an account that has not traded lacks. */
const ACCOUNT_TOKENS = 150;

/** The same market with an agent that never trades. */
export function idleSimulation(setup: Setup, dataset: Dataset): Simulation {
  return new Simulation({ ...setup, agent: { kind: 'orders', orders: [] } }, dataset, () => {
    throw new Error('An idle agent asks nothing.');
  });
}

/** Sizes the first and the last request, and takes every call as their mean. */
export async function forecast(setup: Setup, agent: LlmSetup, dataset: Dataset): Promise<Forecast> {
  const render = compilePrompts(agent.prompts.trader);
  const inputAt = async (step: number): Promise<number> => {
    const simulation = idleSimulation(setup, dataset);
    await simulation.playTo(step);
    return estimateInput(render(brief(simulation.open(), agent)));
  };
  const steps = idleSimulation(setup, dataset).totalSteps;
  const calls = Math.ceil(steps / agent.decideEvery);
  const input = Math.round(calls * (((await inputAt(0)) + (await inputAt(steps - 1))) / 2 + ACCOUNT_TOKENS));
  const output = calls * Math.min(OUTPUT_TOKENS[agent.reasoningEffort], agent.maxOutputTokens);
  const dollars = agent.price && billOf({ input, output, cached: 0, cacheWrite: 0 }, agent.price);
  return { calls, inputTokens: input, outputTokens: output, dollars };
}
