import type { OwnSetup } from '../agents/own/code';
import type { Dataset } from '../market/dataset';
import { estimateInput } from '../models/bill';
import { plainReply } from '../models/reply';
import { type Forecast, priced } from './forecast';
import { Simulation } from './simulation';
import type { LlmSetup, Setup } from './spec';

const TRIED_DECISIONS = 40;
/** For code that made no call in the trial, and yet may. */
const GUESSED_INPUT = 1000;

/** Counts and sizes the calls of a short trial, in which every reply is "[]". It ends at a failed step, which may be slow. */
export async function forecastOwn(
  setup: Setup,
  agent: LlmSetup & OwnSetup,
  dataset: Dataset,
): Promise<Forecast> {
  let [seen, input, tried] = [0, 0, 0];
  const simulation = new Simulation({ ...setup, agent }, dataset, async ({ messages }) => {
    seen++;
    input += estimateInput(messages);
    return plainReply('[]');
  });
  const decisions = Math.ceil(simulation.totalSteps / agent.decideEvery);
  while (tried < Math.min(decisions, TRIED_DECISIONS)) {
    await simulation.playTo(tried++ * agent.decideEvery + 1);
    if (simulation.takeLog().events.some((event) => event.type === 'decision' && event.outcome === 'failed'))
      break;
  }
  if (seen === 0) return priced(agent, decisions, decisions * GUESSED_INPUT);
  const calls = Math.ceil((seen * decisions) / tried);
  return priced(agent, calls, Math.round((calls * input) / seen));
}
