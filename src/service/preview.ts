import type { Desk } from '../agents/agent';
import { brief } from '../agents/llm/briefing';
import { withHistory } from '../agents/llm/memory';
import { compilePrompts } from '../agents/llm/template';
import { estimateInput } from '../models/bill';
import type { Connection } from '../models/connection';
import type { Message } from '../models/reply';
import { idleSimulation, openAfterHolding } from '../run/forecast';
import type { LlmSetup, Setup } from '../run/spec';
import { getRun } from '../storage/runs';
import { type Prepared, prepare } from './prepare';
import { replay } from './replay';

export interface PreviewRequest {
  spec: unknown;
  step: number;
  /** Its account is used if it was made in the same market and has reached the step. */
  runId?: string;
  connection?: Connection;
}

export interface Preview {
  messages: Message[];
  tokens: number;
  time: number;
  /** The provider's JSON, when there is a connection to shape it for. */
  body?: unknown;
  account: 'run' | 'untraded';
}

const marketOf = ({ agent: _agent, repeat: _repeat, ...market }: Setup): string =>
  JSON.stringify(market, sortedKeys);

function sortedKeys(_: string, value: unknown): unknown {
  return value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
}

/** Typing changes the prompt and not the step, so the last desk is kept. */
let last: { key: string; desk: Promise<Desk> } | undefined;

async function deskAt(
  { setup, dataset }: Prepared,
  agent: LlmSetup,
  step: number,
  runId?: string,
): Promise<Pick<Preview, 'account'> & { desk: Desk }> {
  const run = runId === undefined ? undefined : await getRun(runId);
  const source = run && marketOf(run.setup) === marketOf(setup) && step <= run.stepsDone ? run : undefined;
  const open = async (): Promise<Desk> => {
    const simulation = source ? await replay(source, step) : idleSimulation(setup, dataset);
    if (step >= simulation.totalSteps)
      throw new Error(`This set-up has only ${simulation.totalSteps} steps.`);
    await simulation.playTo(step);
    return source?.setup.agent.kind === 'llm' ? simulation.open() : openAfterHolding(simulation, agent);
  };
  const key = `${source?.id} ${step} ${agent.decideEvery} ${marketOf(setup)}`;
  if (last?.key !== key) last = { key, desk: open() };
  return { desk: await last.desk, account: source ? 'run' : 'untraded' };
}

/** The first request that a spec's agent would send at a step. No model is called. */
export async function preview({ spec, step, runId, connection }: PreviewRequest): Promise<Preview> {
  const prepared = await prepare(spec);
  const { agent } = prepared.setup;
  if (agent.kind !== 'llm') throw new Error('A scripted agent sends no request.');
  const { desk, account } = await deskAt(prepared, agent, step, runId);
  const messages = withHistory(compilePrompts(agent.prompts.trader)(brief(desk, agent)), desk.memory, agent);
  const body =
    connection &&
    (await (await import('../models/client')).requestBody({ connection, settings: agent, messages }));
  return { messages, tokens: estimateInput(messages), time: desk.market.time, body, account };
}
