import type { ScaffoldId } from '../benchmarks/benchmark';
import { type Assertion, breachOf } from './assertions';
import type { StepOutcome } from './step-outcome';

/** What one prompt version and model made of a pinned step. */
export interface PinResult {
  promptVersion: string;
  model: string;
  /** One for each time that it was asked. */
  outcomes: StepOutcome[];
}

/** A step of a run, kept as a test. */
export interface Pin {
  version: 1;
  id: string;
  runId: string;
  step: number;
  time: number;
  scaffold: ScaffoldId;
  createdAt: number;
  assertions: Assertion[];
  /** The run's own decision, or that of the last other version to be rerun. */
  before: PinResult;
  /** Of the latest rerun. */
  now?: PinResult;
}

export const MOST_SAMPLES = 20;

export function failuresOf({ assertions }: Pin, { outcomes }: PinResult): StepOutcome[] {
  return outcomes.filter((outcome) =>
    assertions.some((assertion) => breachOf(assertion, outcome) !== undefined),
  );
}

/** Every time that it was asked. */
export function passes(pin: Pin, result: PinResult): boolean {
  return failuresOf(pin, result).length === 0;
}

/** Rerunning one version twice keeps the earlier version to compare with. */
export function withResult(pin: Pin, now: PinResult): Pin {
  const last = pin.now;
  const moved = last && (last.promptVersion !== now.promptVersion || last.model !== now.model);
  return { ...pin, before: moved ? last : pin.before, now };
}
