import { BENCHMARKS } from '../benchmarks/catalogue';
import { isoDate } from '../market/time';
import type { Spend } from '../models/budget';
import type { Connection } from '../models/connection';
import { Pause } from '../models/reply';
import type { ToolServer } from '../models/tool-server';
import { assertionSchema } from '../prompts/assertions';
import { type Pin, withResult } from '../prompts/pin';
import { outcomeAt } from '../prompts/step-outcome';
import { versionIdOf } from '../prompts/version';
import { Simulation } from '../run/simulation';
import { specSchema, voiceChangeSchema } from '../run/spec';
import { sameVoice, voiceAt, withVoiceFrom } from '../run/voices';
import { parseOrThrow, z } from '../schema';
import { db } from '../storage/database';
import { fileVersion } from '../storage/prompts';
import { readRun, tapeOf } from '../storage/runs';
import { messageOf } from '../text';
import { assertNotHeldOut } from './held-out';
import { datasetOf } from './replay';
import { type SideModel, sideModel } from './side-model';
import { changedVoice } from './voice-change';

const { promptName, spendCap, openHeldOut } = specSchema.shape;
const rerunSchema = voiceChangeSchema.extend({ promptName, spendCap, openHeldOut });
export type PinChange = z.input<typeof rerunSchema>;

export interface Rerun {
  spend: Spend;
  /** Why the pin has no new result. `paused`: the next pin would meet the same. */
  problem?: { message: string; paused: boolean };
}

const underWay = new Set<AbortController>();

async function pinStep(runId: string, step: number, given: unknown): Promise<Pin> {
  const assertions = parseOrThrow(
    z.array(assertionSchema).min(1, 'choose at least one').max(20),
    given,
    'Bad assertions',
  );
  const { run, log } = await readRun(runId);
  const { agent, benchmark, symbols } = run.setup;
  if (agent.kind !== 'llm') throw new Error("Only a model's decision can be pinned.");
  const stranger = assertions.find(
    (one) => one.kind === 'trades' && one.symbol && !symbols.includes(one.symbol),
  );
  if (stranger) throw new Error(`Bad assertions: the run's symbols are ${symbols.join(', ')}.`);
  const outcome = Number.isInteger(step) && outcomeAt(run.setup, await datasetOf(run), log, step);
  if (!outcome) throw new Error('No decision falls on this step.');
  const scaffold = BENCHMARKS[benchmark].scaffold.id;
  const { model, prompts } = voiceAt(agent, step);
  const id = `${runId}-${step}`;
  const before = { promptVersion: versionIdOf(scaffold, prompts), model, outcome };
  const fresh = {
    version: 1,
    id,
    runId,
    step,
    time: log.time[step],
    scaffold,
    createdAt: Date.now(),
    before,
  } as const;
  const pin = { ...((await db.pins.get(id)) ?? fresh), assertions };
  await db.pins.put(pin);
  return pin;
}

/** Plays the run to the pinned step from its tape, and asks that one decision under the change. */
async function rerunPin(
  id: string,
  input: unknown,
  connection?: Connection,
  toolServers?: ToolServer[],
): Promise<Rerun> {
  const {
    promptName: name,
    spendCap: cap = null,
    openHeldOut,
    ...change
  } = parseOrThrow(rerunSchema, input, 'Bad change');
  const pin = await db.pins.get(id);
  if (!pin) throw new Error('This pin has been removed.');
  const { run, log: saved } = await readRun(pin.runId);
  const { agent, benchmark, seed, repeat } = run.setup;
  if (agent.kind !== 'llm') throw new Error("Only a model's decision can be pinned.");
  const stop = new AbortController();
  let model: SideModel | undefined;
  const spend = (): Spend => model?.spend() ?? { billed: 0, unconfirmed: 0, unpricedCalls: 0, cap };
  underWay.add(stop);
  try {
    const voice = await changedVoice(benchmark, agent, pin.step, change, connection);
    const day = { dataset: run.setup.dataset, start: isoDate(pin.time), end: isoDate(pin.time) };
    const isNew = !sameVoice(voice, voiceAt(agent, pin.step));
    if (isNew && !openHeldOut) await assertNotHeldOut({ ...run.setup, ...day });
    const scope = [run.datasetHash, seed, repeat];
    model = isNew
      ? sideModel({ owner: run.id, agent: voice, connection, toolServers, scope, cap, stop: stop.signal })
      : undefined;
    const dataset = await datasetOf(run);
    const setup = { ...run.setup, agent: withVoiceFrom(agent, pin.step, voice) };
    const diverged = new Error('The run no longer replays to this step.');
    const simulation = new Simulation(setup, dataset, async (call) => {
      if (model && call.step === pin.step) return model.ask(call);
      return (await tapeOf(run.id).recorded(call)) ?? Promise.reject(diverged);
    });
    await simulation.playTo(pin.step + 1);
    const log = simulation.takeLog();
    const outcome = outcomeAt(setup, dataset, log, pin.step);
    if (!outcome || log.equity[pin.step - 1] !== saved.equity[pin.step - 1]) throw diverged;
    const { prompts } = voice;
    const version = await fileVersion({
      benchmark,
      preset: agent.preset,
      prompts,
      name,
      createdAt: Date.now(),
    });
    await db.trials.put({ ...day, version: version.id, at: Date.now() });
    const { before, now } = withResult(pin, { promptVersion: version.id, model: voice.model, outcome });
    await db.pins.update(id, { before, now });
    return { spend: spend() };
  } catch (error) {
    return {
      spend: spend(),
      problem: { message: messageOf(error) || 'Stopped.', paused: error instanceof Pause },
    };
  } finally {
    underWay.delete(stop);
  }
}

export const pinDesk = {
  pinStep,
  rerunPin,
  pins: async (): Promise<Pin[]> => (await db.pins.toArray()).sort((a, b) => a.createdAt - b.createdAt),
  unpin: (id: string): Promise<void> => db.pins.delete(id),
  stopPins(): void {
    for (const stop of underWay) stop.abort();
  },
};
