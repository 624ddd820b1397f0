import type { RunResult } from '../evaluation/result';
import type { Connection } from '../models/connection';
import { Halt } from '../models/halt';
import { type AskModel, Pause } from '../models/reply';
import { sleep } from '../models/retry';
import { tapedModel } from '../models/taped-model';
import type { ToolServer } from '../models/tool-server';
import { joinLogs, type Log } from '../run/log';
import type { RunRecord } from '../run/record';
import type { Simulation } from '../run/simulation';
import { strideOf } from '../run/spec';
import { appendLog, lastTapedStep, updateRun } from '../storage/runs';
import { fundsOf } from '../storage/shared-budget';
import { counted, messageOf } from '../text';
import { ticketsOf } from './by-hand';
import { replay } from './replay';
import { type Report, Reporter } from './reporter';
import { noteTime } from './timing';

export interface DriveOptions {
  connection?: Connection;
  toolServers?: ToolServer[];
  /** Pause after this many decisions. */
  decisions?: number;
  /** The least time that a step takes, so that a person can follow. */
  stepMs?: number;
  /** How often streamed text is reported. */
  liveMs?: number;
  /** Its result is wanted next, so the log is kept and need not be read back. */
  scored?: boolean;
}

export type Driven = RunRecord & {
  /** What paused it would pause the other runs of its experiment too. */
  halted?: boolean;
  /** Of a `scored` run that was played from start to end at one go. */
  result?: RunResult;
};

/** How often a fast run saves and reports, and how often streamed text does. */
const BATCH_MS = 50;
/** Reading the clock at every step would slow a scripted run. */
const UNCLOCKED_STEPS = 256;
/** A larger batch would outgrow the processor's cache. */
const BATCH_STEPS = 2 ** 15;

export const STOPPED = 'Stopped before the end.';

function closingMessage({ setup: { agent }, totalSteps }: RunRecord): string | undefined {
  const late = agent.kind === 'orders' ? agent.orders.filter(({ step }) => step >= totalSteps).length : 0;
  return late > 0
    ? `Not sent: ${counted(late, 'order')} set after the last step, ${totalSteps - 1}.`
    : undefined;
}

/** Takes one run forward until it ends or pauses, saving each batch of steps before reporting it. */
export class Driver {
  stepMs: number;
  readonly #pause = new AbortController();
  readonly #drop = new AbortController();
  #stopped = false;
  readonly #reporter: Reporter;
  #simulation: Simulation | undefined;
  /** A piece of the log was lost on its way to storage, so no later one may follow it. */
  #unsaved = false;
  readonly #kept: Log[] = [];

  constructor(
    private readonly options: DriveOptions,
    report: Report,
  ) {
    this.stepMs = options.stepMs ?? 0;
    this.#reporter = new Reporter(report, options.liveMs ?? BATCH_MS);
  }

  pause(): void {
    this.#pause.abort();
  }

  /** Pauses without the reply that is on its way. */
  dropCall(): void {
    this.#pause.abort();
    this.#drop.abort();
  }

  stop(): void {
    this.#stopped = true;
    this.dropCall();
  }

  drive(saved: RunRecord): Promise<Driven> {
    return this.#drive(saved).finally(() => this.#reporter.flush());
  }

  /** What a `scored` run saved, if that is all of its steps. */
  get wholeLog(): Log | undefined {
    return this.#kept.length > 0 ? joinLogs(this.#kept) : undefined;
  }

  async #drive(saved: RunRecord): Promise<Driven> {
    const ask = await this.#model(saved);
    const began = performance.now();
    const simulation = await replay(saved, saved.stepsDone, ask);
    const replayMs = performance.now() - began;
    this.#simulation = simulation;
    const run = await updateRun(saved.id, { status: 'running', message: undefined });
    this.#reporter.began(run);
    let ending: Pick<RunRecord, 'status' | 'message'> = { status: 'paused' };
    let halted = false;
    try {
      noteTime('steps', replayMs + (await this.#play(run, simulation)));
    } catch (error) {
      if (this.#unsaved)
        throw new Error(`The run could not be saved. It keeps its earlier steps. ${messageOf(error)}`);
      halted = error instanceof Halt;
      ending = {
        status: error instanceof Pause ? 'paused' : 'failed',
        message: messageOf(error) || undefined,
      };
    }
    if (simulation.stepsDone === run.totalSteps)
      ending = { status: 'finished', message: closingMessage(run) };
    else if (this.#stopped) ending = { status: 'finished', message: STOPPED };
    return { ...(await this.#save(run.id, simulation, ending)), ...(halted && { halted }) };
  }

  /** Gives the time that the steps took, without their saving. */
  async #play(run: RunRecord, simulation: Simulation): Promise<number> {
    const stride = strideOf(run.setup.agent);
    const lastDecision =
      (Math.ceil(run.stepsDone / stride) + (this.options.decisions ?? Infinity) - 1) * stride;
    const end = Math.min(run.totalSteps, lastDecision + 1);
    let playedMs = 0;
    let batchStart = performance.now();
    let saved = simulation.stepsDone;
    while (simulation.stepsDone < end && !this.#pause.signal.aborted) {
      const deciding = simulation.playOn(
        Math.min(end, simulation.stepsDone + (this.stepMs > 0 ? 1 : UNCLOCKED_STEPS)),
      );
      if (deciding) await deciding;
      const free = !deciding || run.setup.agent.kind === 'own';
      const hasRoom = simulation.stepsDone - saved < BATCH_STEPS && performance.now() - batchStart < BATCH_MS;
      if (free && this.stepMs === 0 && hasRoom) continue;
      if (simulation.stepsDone === end) break;
      playedMs += performance.now() - batchStart;
      await this.#save(run.id, simulation, {});
      saved = simulation.stepsDone;
      const early = this.stepMs - (performance.now() - batchStart);
      if (this.stepMs > 0) this.#reporter.hurry();
      if (early > 0) await sleep(early, this.#pause.signal);
      batchStart = performance.now();
    }
    return playedMs + performance.now() - batchStart;
  }

  async #save(id: string, simulation: Simulation, changes: Partial<RunRecord>): Promise<RunRecord> {
    const piece = simulation.takeLog();
    const progress = piece.time.length > 0 && {
      stepsDone: simulation.stepsDone,
      equity: piece.equity.at(-1),
    };
    this.#unsaved = true;
    const run = await appendLog(id, piece, { ...progress, ...changes });
    this.#unsaved = false;
    const fromTheStart = piece.firstStep === 0 || this.#kept.length > 0;
    if (this.options.scored && progress && fromTheStart) this.#kept.push(piece);
    this.#reporter.saved(run, piece);
    return run;
  }

  async #model(run: RunRecord): Promise<AskModel | undefined> {
    const { id, setup, datasetHash, spend } = run;
    if (setup.agent.kind === 'person') return ticketsOf(id);
    if (setup.agent.kind !== 'llm') return undefined;
    const { store, budget } = await fundsOf(run);
    const lastTaped = await lastTapedStep(id);
    return tapedModel({
      agent: setup.agent,
      scope: [datasetHash, setup.seed, setup.repeat],
      connection: this.options.connection,
      toolServers: this.options.toolServers,
      // Nobody else adds to the tape of a run that is being driven.
      store: {
        ...store,
        recorded: async (call) => (call.step > lastTaped ? undefined : store.recorded(call)),
      },
      budget,
      spend,
      pause: this.#pause.signal,
      stop: this.#drop.signal,
      onProgress: (call) => this.#reporter.live(() => ({ call, events: this.#simulation?.unsettled ?? [] })),
    });
  }
}
