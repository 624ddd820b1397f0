import { BENCHMARKS } from '../benchmarks/catalogue';
import { isRecordingId } from '../benchmarks/recordings';
import { leftOf, type Spend, together } from '../models/budget';
import type { Assertion } from '../prompts/assertions';
import type { Pin } from '../prompts/pin';
import type { PromptVersion } from '../prompts/version';
import type { RunRecord } from '../run/record';
import type { BenchmarkId } from '../run/spec';
import { voiceAt } from '../run/voices';
import type { Fork, ForkChange } from '../service/fork';
import type { PinChange } from '../service/pins';
import { findConnection, type KnownConnection } from './connections';
import { askToKeepStorage } from './persistence';
import { queryClient } from './query-client';
import { listToolServers } from './tool-servers';
import { engine } from './worker';

/** Versions, pins and windows are all read again with the list of runs. */
export async function refreshing<T>(change: Promise<T>): Promise<T> {
  const result = await change;
  await queryClient.invalidateQueries({ queryKey: ['runs'] });
  return result;
}

function connectionAt(
  { setup: { agent } }: RunRecord,
  step: number,
  named?: string,
): Promise<KnownConnection | undefined> {
  return findConnection(agent.kind === 'llm' ? (named ?? voiceAt(agent, step).connection) : undefined);
}

/** Saves the fork, and calls no model yet. */
export async function createFork(id: string, step: number, change?: ForkChange): Promise<Fork> {
  const connection = isRecordingId(id)
    ? undefined
    : await connectionAt(await engine.getRun(id), step, change?.connection);
  return refreshing(engine.fork(id, step, change, connection));
}

export function importPrompts(file: Blob): Promise<{ added: PromptVersion[]; known: number }> {
  return refreshing(engine.importPrompts(file));
}

export function pinStep(runId: string, step: number, assertions: Assertion[]): Promise<Pin> {
  askToKeepStorage();
  return refreshing(engine.pinStep(runId, step, assertions));
}

export interface PinRound {
  /** The pins that are through, with or without a result. */
  done: string[];
  /** By pin. */
  problems: Record<string, string>;
  spend: Spend;
}

/** Reruns every pin of a benchmark's scaffold, under one cap. */
export async function rerunPins(
  { benchmark = 'sandbox', ...change }: PinChange & { benchmark?: BenchmarkId } = {},
  onProgress: (round: PinRound) => void = () => {},
  stop?: AbortSignal,
): Promise<PinRound> {
  if (!Object.hasOwn(BENCHMARKS, benchmark)) throw new Error(`There is no benchmark "${benchmark}".`);
  const cap = change.spendCap ?? null;
  const round: PinRound = {
    done: [],
    problems: {},
    spend: { billed: 0, unconfirmed: 0, unpricedCalls: 0, cap },
  };
  const pins = (await engine.pins()).filter(({ scaffold }) => scaffold === BENCHMARKS[benchmark].scaffold.id);
  stop?.addEventListener('abort', () => void engine.stopPins());
  let halted = false;
  for (const { id, runId, step } of pins) {
    if (halted || stop?.aborted) round.problems[id] = 'Not rerun: the round ended at an earlier pin.';
    else {
      const connection = await connectionAt(await engine.getRun(runId), step, change.connection);
      const { spend, problem } = await refreshing(
        engine.rerunPin(
          id,
          { ...change, spendCap: leftOf(round.spend) },
          connection,
          await listToolServers(),
        ),
      );
      round.spend = together(round.spend, spend);
      if (problem) round.problems[id] = problem.message;
      halted = problem?.paused ?? false;
    }
    round.done.push(id);
    onProgress(structuredClone(round));
  }
  return round;
}
