import type { CallProgress } from '../models/taped-model';
import type { RunEvent } from '../run/events';
import { emptyLog, joinLogs, type Log } from '../run/log';
import type { RunRecord } from '../run/record';

/** The step that is being decided. */
export interface LiveStep {
  events: readonly RunEvent[];
  call: CallProgress;
}

export type Progress = { run: RunRecord; piece?: Log } | { live: LiveStep };

/** `ahead`: events that belong at the front of the next piece. */
export type Message = Progress | { ahead: RunEvent[] };

/** The page's answer to a run's record: whether it holds that run's log, and how long it needs before more steps. */
export type Heard = { watched: boolean; restMs: number } | undefined;

export type Report = (message: Message) => unknown;

/** The page unpacks a message in one task. */
const MOST_EVENTS = 2000;

/** By then the next call has gone out, and drawing holds nothing up. */
const HOLD_MS = 40;

/** Tells the page how a run is going, in order. */
export class Reporter {
  #held: { run: RunRecord; pieces: Log[] } | undefined;
  #holdTimer: ReturnType<typeof setTimeout> | undefined;
  #live: (() => LiveStep) | undefined;
  #liveTimer: ReturnType<typeof setTimeout> | undefined;
  #heard: unknown;
  /** While the page holds no log of the run, it is sent no steps. It can read them from storage. */
  #watched = true;
  #restUntil = 0;

  constructor(
    private readonly send: Report,
    private readonly liveMs: number,
  ) {}

  began(run: RunRecord): void {
    this.#tell({ run });
  }

  /** Saved steps wait a moment, and go with any that follow them. */
  saved(run: RunRecord, piece: Log): void {
    this.#live = undefined;
    this.#held = { run, pieces: [...(this.#held?.pieces ?? []), piece] };
    this.#holdTimer ??= setTimeout(() => this.flush(), Math.max(HOLD_MS, this.#restLeft));
  }

  live(step: () => LiveStep): void {
    this.#live = step;
    this.#liveTimer ??= setTimeout(() => this.#showLive(), this.liveMs);
  }

  /** It follows the steps before it, and so waits with them. */
  #showLive(): void {
    const waitMs = this.#held ? this.#restLeft : 0;
    this.#liveTimer = waitMs > 0 ? setTimeout(() => this.#showLive(), waitMs) : undefined;
    if (waitMs > 0 || !this.#live) return;
    this.flush();
    this.send({ live: this.#live() });
  }

  get #restLeft(): number {
    return this.#restUntil - performance.now();
  }

  /** Sends the waiting steps now, unless the page is resting. */
  hurry(): void {
    if (this.#restLeft <= 0) this.flush();
  }

  /** Sends the steps that are waiting. What it gives resolves once the page has them all. */
  flush(): unknown {
    clearTimeout(this.#holdTimer);
    this.#holdTimer = undefined;
    if (!this.#held) return this.#heard;
    const { run, pieces } = this.#held;
    this.#held = undefined;
    if (!this.#watched) return this.#tell({ run, piece: emptyLog(run.stepsDone) });
    // A piece with no steps has no closing values.
    const piece = pieces.length > 1 ? joinLogs(pieces.filter(({ time }) => time.length > 0)) : pieces[0];
    let sent = 0;
    for (; piece.events.length - sent > MOST_EVENTS; sent += MOST_EVENTS)
      this.send({ ahead: piece.events.slice(sent, sent + MOST_EVENTS) });
    return this.#tell({ run, piece: { ...piece, events: piece.events.slice(sent) } });
  }

  #tell(progress: Progress): unknown {
    this.#heard = Promise.resolve(this.send(progress)).then((answer) => {
      const { watched = true, restMs = 0 } = (answer as Heard) ?? {};
      this.#watched = watched;
      this.#restUntil = performance.now() + restMs;
    });
    return this.#heard;
  }
}

/** The page's side: puts a piece together again. */
export function rejoining(show: (progress: Progress) => unknown): Report {
  const parts: RunEvent[][] = [];
  return (progress) => {
    if ('ahead' in progress) return void parts.push(progress.ahead);
    if ('run' in progress && progress.piece)
      progress.piece.events = [...parts.splice(0), progress.piece.events].flat();
    return show(progress);
  };
}
