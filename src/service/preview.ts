import type { Desk } from '../agents/agent';
import { brief } from '../agents/llm/briefing';
import { withHistory } from '../agents/llm/memory';
import { compilePrompts } from '../agents/llm/template';
import { isOwn } from '../agents/own/code';
import { Blindfold } from '../blind/blindfold';
import { estimateInput } from '../models/bill';
import type { Connection } from '../models/connection';
import type { Message, ToolDefinition } from '../models/reply';
import { idleSimulation, openAfterHolding } from '../run/forecast';
import type { RunRecord } from '../run/record';
import { type LlmSetup, type Setup, stepTimes } from '../run/spec';
import { dryRunOf, followsCourse, sortedKeys } from './dry-runs';
import { type Prepared, prepare } from './prepare';
import { runOf } from './recordings';
import { replay } from './replay';

export interface PreviewRequest {
  spec: unknown;
  step: number;
  /** By default the main one. */
  role?: string;
  /** Its account is used if it was made in the same market and has reached the step. */
  runId?: string;
  connection?: Connection;
}

export interface Preview {
  messages: Message[];
  tools?: ToolDefinition[];
  tokens: number;
  step: number;
  time: number;
  totalSteps: number;
  /** The provider's JSON, when there is a connection to shape it for. */
  body?: unknown;
  account: 'run' | 'untraded';
}

const marketOf = ({ agent: _agent, repeat: _repeat, ...market }: Setup): string =>
  JSON.stringify(market, sortedKeys);

/** Typing changes the prompt and not the step, so the last desk is kept. */
let last: { key: string; desk: Promise<Desk> } | undefined;

async function deskAt(
  { setup, dataset }: Prepared,
  agent: LlmSetup,
  step: number,
  run?: RunRecord,
): Promise<Pick<Preview, 'account'> & { desk: Desk }> {
  const source = run && marketOf(run.setup) === marketOf(setup) && step <= run.stepsDone ? run : undefined;
  const open = async (): Promise<Desk> => {
    const simulation = source ? await replay(source, step) : idleSimulation(setup, dataset);
    await simulation.playTo(step);
    if (source?.setup.agent.kind === 'llm') return simulation.openForAgent();
    const desk = openAfterHolding(simulation, agent);
    return Blindfold.of(setup, dataset)?.desk(desk) ?? desk;
  };
  const key = `${source?.id} ${step} ${agent.decideEvery} ${marketOf(setup)}`;
  if (last?.key !== key) last = { key, desk: open() };
  return { desk: await last.desk, account: source ? 'run' : 'untraded' };
}

type Drafted = Pick<Preview, 'messages' | 'tools' | 'step' | 'account'>;

async function draftSandbox(
  prepared: Prepared,
  agent: LlmSetup,
  step: number,
  run?: RunRecord,
): Promise<Drafted> {
  const { desk, account } = await deskAt(prepared, agent, step, run);
  const blindfold = Blindfold.of(prepared.setup, prepared.dataset);
  const request = compilePrompts((blindfold?.prompts(agent) ?? agent).prompts.trader)(brief(desk, agent));
  const drafted = { messages: withHistory(request, desk.memory, agent), step, account };
  return blindfold?.request(drafted) ?? drafted;
}

/** A role that is not called at the step is shown at its last call before, or else at its first. */
async function draftScaffold(
  prepared: Prepared,
  agent: LlmSetup,
  step: number,
  role: string,
  run?: RunRecord,
): Promise<Drafted> {
  const sources =
    run && followsCourse(run, prepared.setup) && step < run.stepsDone ? [run, undefined] : [undefined];
  for (const source of sources) {
    const dryRun = dryRunOf(prepared, agent, source);
    await dryRun.playTo(
      Math.min(
        Math.max(step, prepared.setup.warmUpSteps + agent.decideEvery) + 1,
        source?.stepsDone ?? Infinity,
      ),
    );
    const calls = dryRun.requests.filter((request) => request.role === role);
    const found = calls.findLast((request) => request.step <= step) ?? calls[0];
    if (!found) continue;
    const messages = dryRun.renderer(agent)(role, found.variables);
    return { messages, tools: found.tools, step: found.step, account: source ? 'run' : 'untraded' };
  }
  throw new Error('With these settings, this prompt is never used.');
}

/** The first request that a spec's agent would send at a step. No model is called. */
export async function preview({ spec, step, role, runId, connection }: PreviewRequest): Promise<Preview> {
  const prepared = await prepare(spec);
  const { setup, dataset } = prepared;
  const { agent } = setup;
  if (isOwn(agent))
    throw new Error('Your own agent writes its requests as it runs. Make one step to see them.');
  if (agent.kind !== 'llm') throw new Error('A scripted agent sends no request.');
  const run = runId === undefined ? undefined : await runOf(runId);
  const times = stepTimes(dataset.times, setup);
  const drafted =
    setup.benchmark === 'sandbox'
      ? await draftSandbox(prepared, agent, Math.min(step, times.length - 1), run)
      : await draftScaffold(prepared, agent, step, role ?? Object.keys(agent.prompts)[0], run);
  const { messages, tools } = drafted;
  const body =
    connection &&
    (await (await import('../models/client')).requestBody({ connection, settings: agent, messages, tools }));
  return {
    ...drafted,
    tokens: estimateInput(messages, tools),
    time: times[drafted.step],
    totalSteps: times.length,
    body,
  };
}
