import type { QuickJSHandle } from 'quickjs-emscripten-core';
import type { Files } from '../benchmarks/livemace/files';
import { Pause } from '../models/reply';
import { messageOf } from '../text';
import type { Engine } from './engine';
import { fileCalls } from './file-calls';
import { LIMITS, MOST_OPERATIONS, Output } from './limits';

/** The engine interrupts itself after this many operations. */
const OPERATIONS_A_TICK = 10_000;
/** What a call to the host and a promise's job count as. */
const [CALL_OPERATIONS, JOB_OPERATIONS] = [200, 50];
const JOBS_AT_ONCE = 100;
const DRAWS_AT_ONCE = 256;
const LONGEST_ERROR = 1000;
/** QuickJS's flags for a script that may `await` at its top level, for a module, and for not running it. */
const [SCRIPT, MODULE, COMPILE_ONLY] = [128, 1, 32];

/** For bulk operations that count as one. It differs between machines, so it pauses the run and never enters its log. */
const MOST_SECONDS = 20;
const OVERTIME = `A script was still busy after ${MOST_SECONDS} seconds, in operations too large to be counted. Resuming will run it again; stop the run, or fork it before this step.`;
// biome-ignore lint/style/noRestrictedGlobals: no result depends on it
const wallClock = (): number => performance.now();

export type Answer = { value: unknown } | { error: string };

/** All that a script can reach, beside the files. */
export interface Surroundings {
  time: number;
  random(): number;
  /** Answered at once. What they throw, the script may catch. */
  calls?: Record<string, (...values: unknown[]) => unknown>;
  /** Answered one at a time, in the order asked. What it throws passes the script by, and ends `run`. */
  request?(name: string, values: unknown[]): Promise<Answer>;
}

export interface Outcome {
  exitCode: number;
  output: string;
  /** The last expression, if it is a text. */
  value?: string;
  /** With its line, where that is known. */
  error?: string;
}

/** One `run`. */
interface Job {
  around: Surroundings;
  output: Output;
  operations: number;
  requests: [id: unknown, name: string, values: unknown[]][];
  finished?: { value?: string };
  thrown?: { text: string; stack: string };
  /** Why it must not go on: a limit, or the code that it gave `process.exit`. */
  stop?: string | number;
  ticksPastStop: number;
  /** When the present stretch of work must be over, by the wall clock. */
  deadline: number;
}

/** Runs JavaScript within limits, and the same way every time. Globals last from one `run` to the next; after an error, open another. */
export class Sandbox {
  readonly #entries: QuickJSHandle;
  #job!: Job;

  private constructor(
    private readonly engine: Engine,
    prelude: string,
    private readonly files: Files,
    /** The name under which its lines are reported. */
    private readonly name: string,
  ) {
    const { context } = engine;
    const host = context.newFunction('host', (call, json) => {
      const answer = this.#serve(context.getString(call), context.getString(json));
      return answer === undefined ? undefined : context.newString(answer);
    });
    const setUp = context.unwrapResult(context.evalCode(prelude, 'sandbox', { type: 'global' }));
    this.#entries = context.unwrapResult(context.callFunction(setUp, context.undefined, host));
    context.runtime.setInterruptHandler(() => {
      if (wallClock() > this.#job.deadline) this.#job.stop ??= OVERTIME;
      if (!this.#spend(OPERATIONS_A_TICK)) return false;
      // A promise can swallow an interrupt. With no stack, nothing more can be called.
      if (++this.#job.ticksPastStop > 3) context.runtime.setMaxStackSize(1);
      return true;
    });
  }

  static async open(files: Files, name: string): Promise<Sandbox> {
    try {
      const { newEngine, PRELUDE } = await import('./engine');
      return new Sandbox(await newEngine(), PRELUDE, files, name);
    } catch (error) {
      // No fault of the script, so it must not enter the run.
      throw new Pause(`The JavaScript sandbox could not be started. Reload the page. ${messageOf(error)}`);
    }
  }

  /** Source under another `name` than the sandbox's is ours, and no error points into it. */
  async run(source: string, around: Surroundings, name = this.name): Promise<Outcome> {
    const { context } = this.engine;
    const job: Job = {
      around,
      output: new Output(),
      operations: 0,
      requests: [],
      ticksPastStop: 0,
      deadline: Infinity,
    };
    this.#job = job;
    this.#advance(() => {
      const result = context.evalCode(source, name, this.#isModule(source) ? MODULE : SCRIPT);
      this.#enter(result.error ? 'fail' : 'settle', result.error ?? result.value);
    });
    while (!job.finished && !job.thrown && job.stop === undefined) {
      const next = job.requests.shift();
      if (!next || !around.request) {
        job.stop = LIMITS.stuck;
        break;
      }
      const answer = JSON.stringify(await around.request(next[1], next[2]));
      this.#advance(() =>
        this.#enter('answer', context.newString(String(next[0])), context.newString(answer)),
      );
    }
    if (job.stop === OVERTIME) throw new Pause(OVERTIME);
    if (job.requests.length > 0 && !job.thrown) job.stop ??= LIMITS.hasty;
    return this.#outcome();
  }

  /** A line of a prompt may begin with "export" too, so the parser has the last word. */
  #isModule(source: string): boolean {
    if (!/^(import\s[^(]|export\s)/m.test(source)) return false;
    const compiled = this.engine.context.evalCode(source, this.name, SCRIPT | COMPILE_ONLY);
    const failed = Boolean(compiled.error);
    compiled.dispose();
    return failed;
  }

  #outcome(): Outcome {
    const { stop, thrown, finished } = this.#job;
    const output = String(this.#job.output);
    if (typeof stop === 'number')
      return { exitCode: stop, output, ...(stop !== 0 && { error: `It exited with code ${stop}.` }) };
    const text = stop ?? thrown?.text;
    if (text === undefined) return { exitCode: 0, output, ...finished };
    const cause = /Error: stack overflow$/.test(text)
      ? LIMITS.stack
      : /Error: out of memory$/.test(text)
        ? LIMITS.memory
        : text;
    const line = Number.parseInt(thrown?.stack.split(`${this.name}:`)[1] ?? '', 10);
    const error = cause.slice(0, LONGEST_ERROR);
    return { exitCode: 1, output, error: line > 0 ? `${error.replace(/\.$/, '')} (line ${line})` : error };
  }

  /** Whether the script must stop. */
  #spend(operations: number): boolean {
    const job = this.#job;
    if (operations > 0) job.operations += operations;
    if (this.engine.heap.full) job.stop ??= LIMITS.memory;
    if (job.output.flooded) job.stop ??= LIMITS.output;
    if (job.operations > MOST_OPERATIONS) job.stop ??= LIMITS.work;
    return job.stop !== undefined;
  }

  #enter(entry: string, ...values: QuickJSHandle[]): void {
    this.engine.context.callMethod(this.#entries, entry, values).dispose();
    for (const value of values) value.dispose();
  }

  /** Does `work`, and then all that it sets off. */
  #advance(work: () => void): void {
    const { runtime } = this.engine.context;
    this.#job.deadline = wallClock() + MOST_SECONDS * 1000;
    try {
      work();
      // One batch runs even past a limit, since it brings the line at which the script was stopped.
      while (runtime.hasPendingJob()) {
        const done = runtime.executePendingJobs(JOBS_AT_ONCE);
        if (this.#spend((done.error ? JOBS_AT_ONCE : done.value) * JOB_OPERATIONS) || this.#job.thrown) break;
        done.dispose();
      }
      this.#spend(0);
    } catch (error) {
      // The engine itself broke down. Where its parser or JSON nests deeply, the browser's stack goes first.
      this.#spend(0);
      this.#job.stop ??= /stack|recursion/i.test(messageOf(error)) ? LIMITS.stack : LIMITS.memory;
    }
  }

  /** Undefined once the script must stop. */
  #serve(name: string, json: string): string | undefined {
    const job = this.#job;
    if (this.#spend(CALL_OPERATIONS + json.length / 8) && name !== 'fail') return undefined;
    const calls: NonNullable<Surroundings['calls']> = {
      ...fileCalls(this.files),
      ...job.around.calls,
      now: () => job.around.time,
      random: () => Array.from({ length: DRAWS_AT_ONCE }, job.around.random),
      print: (text) => void job.output.add(String(text)),
      charge: (operations) => void this.#spend(Number(operations)),
      request: (id, what, values) =>
        void job.requests.push([id, String(what), Array.isArray(values) ? values : []]),
      exit(code) {
        job.stop = Number.isInteger(code) ? Number(code) : 1;
      },
      finish(value) {
        job.finished = typeof value === 'string' ? { value } : {};
      },
      fail(text, stack) {
        job.thrown ??= { text: String(text), stack: String(stack) };
      },
    };
    let answer: string;
    try {
      if (!Object.hasOwn(calls, name)) throw new Error(`"${name}" cannot be used here.`);
      answer = JSON.stringify({ value: calls[name](...JSON.parse(json)) });
    } catch (error) {
      answer = JSON.stringify({ error: messageOf(error) });
    }
    return this.#spend(answer.length / 8) ? undefined : answer;
  }
}
