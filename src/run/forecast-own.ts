import { mostCalls, type OwnSetup } from '../agents/own/code';
import type { Dataset } from '../market/dataset';
import { estimateInput } from '../models/bill';
import { plainReply } from '../models/reply';
import { type Forecast, priced } from './forecast';
import { Simulation } from './simulation';
import type { LlmSetup, Setup } from './spec';

const TRIED_DECISIONS = 40;
/** For code that made no call in the trial, and yet may. */
const GUESSED_INPUT = 1000;

/** Counts and sizes the calls of a short trial, in which every reply is "[]". It ends at a failed step, which may be slow, and then expects the most calls. */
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
  let failed = false;
  while (!failed && tried < Math.min(decisions, TRIED_DECISIONS)) {
    await simulation.playTo(tried++ * agent.decideEvery + 1);
    failed = simulation
      .takeLog()
      .events.some((event) => event.type === 'decision' && event.outcome === 'failed');
  }
  const calls = failed ? decisions * mostCalls(agent) : Math.ceil((seen * decisions) / tried) || decisions;
  return priced(agent, calls, Math.round(calls * (seen > 0 ? input / seen : GUESSED_INPUT)));
}
