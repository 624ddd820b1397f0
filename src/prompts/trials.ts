// The more versions are tried on some days, the less the best one's result there says.
import type { RunRecord } from '../run/record';
import { versionIdOfRun } from './version';

/** ISO dates, both included. */
export interface Window {
  dataset: string;
  start: string;
  end: string;
}

/** One version has been run on one window. It outlives the run: deleting a result does not unsee it. */
export interface Trial extends Window {
  version: string;
  /** The last time. */
  at: number;
}

/** Days that are kept for a last test. */
export interface HeldOut extends Window {
  since: number;
}

export function overlaps(a: Window, b: Window): boolean {
  return a.dataset === b.dataset && a.start <= b.end && b.start <= a.end;
}

export function trialOf({ setup, createdAt }: RunRecord): Trial | undefined {
  const version = versionIdOfRun(setup);
  const { dataset, start, end } = setup;
  return version ? { dataset, start, end, version, at: createdAt } : undefined;
}

/** How many versions have run on any day of the window. */
export function versionsTried(trials: readonly Trial[], window: Window, since = 0): number {
  const there = trials.filter((trial) => trial.at >= since && overlaps(trial, window));
  return new Set(there.map(({ version }) => version)).size;
}
