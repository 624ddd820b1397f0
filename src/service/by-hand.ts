import { type Briefing, brief } from '../agents/llm/briefing';
import { readTicket } from '../agents/person';
import { isMiscount } from '../exchange/events';
import { type AskModel, Pause, plainReply } from '../models/reply';
import type { TapeEntry } from '../models/tape';
import type { Simulation } from '../run/simulation';
import { getRun, putOnTape, tapeOf } from '../storage/runs';
import { replay } from './replay';

/** Answers a person's steps from the tape, and pauses at the first that they have yet to decide. */
export function ticketsOf(runId: string): AskModel {
  return async (call) => {
    const ticket = await tapeOf(runId).recorded(call);
    if (!ticket) throw new Pause();
    return ticket;
  };
}

async function atNextStep(id: string): Promise<Simulation> {
  const run = await getRun(id);
  if (run.setup.agent.kind !== 'person') throw new Error('This run is not traded by hand.');
  if (run.status === 'finished') throw new Error('This run has finished.');
  return replay(run, run.stepsDone);
}

/** What a model would be told at the step that is waiting. */
export async function nextTurn(id: string): Promise<Briefing> {
  return brief((await atNextStep(id)).open(), { historyBars: 10, decideEvery: 1 });
}

function entryFor(step: number, orders: unknown): TapeEntry {
  const reply = plainReply(JSON.stringify(orders));
  return {
    step,
    index: 0,
    key: '',
    endpoint: '',
    messages: [],
    reply,
    wire: { path: '', request: 'null', response: '' },
  };
}

/** Puts the waiting step's orders on the tape, and lets the rest of `bars` pass, up to a liquidation. A mistake stores nothing. */
export async function handIn(id: string, orders: unknown, bars: number): Promise<void> {
  if (!Number.isInteger(bars) || bars < 1)
    throw new Error('The number of bars must be a whole number from 1.');
  const simulation = await atNextStep(id);
  const { stepsDone, totalSteps } = simulation;
  const miscount = simulation.open().broker.rehearse(readTicket(orders)).find(isMiscount);
  if (miscount) throw new Error(miscount.message);
  const entryAt = (step: number): TapeEntry => entryFor(step, step === stepsDone ? orders : null);
  const trial = await replay(await getRun(id), stepsDone, async ({ step }) => entryAt(step).reply);
  const entries: TapeEntry[] = [];
  while (entries.length < bars && trial.stepsDone < totalSteps) {
    entries.push(entryAt(trial.stepsDone));
    await trial.step();
    if (trial.takeLog().events.some(({ type }) => type === 'liquidation')) break;
  }
  await putOnTape(id, entries);
}
