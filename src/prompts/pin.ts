import type { ScaffoldId } from '../benchmarks/benchmark';
import { type Assertion, breachOf } from './assertions';
import type { StepOutcome } from './step-outcome';

/** What one prompt version and model made of a pinned step. */
export interface PinResult {
  promptVersion: string;
  model: string;
  outcome: StepOutcome;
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

export function passes({ assertions }: Pin, { outcome }: PinResult): boolean {
  return assertions.every((assertion) => breachOf(assertion, outcome) === undefined);
}

/** Rerunning one version twice keeps the earlier version to compare with. */
export function withResult(pin: Pin, now: PinResult): Pin {
  const last = pin.now;
  const moved = last && (last.promptVersion !== now.promptVersion || last.model !== now.model);
  return { ...pin, before: moved ? last : pin.before, now };
}
