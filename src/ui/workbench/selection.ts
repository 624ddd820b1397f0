import { create } from 'zustand';
import type { Dataset } from '../../market/dataset';
import type { RunEvent } from '../../run/events';
import type { SavedRun } from '../../storage/runs';

/** What the chart, the timeline, the book and the inspector all look at. */
interface Selection {
  /** Null follows the newest step. */
  step: number | null;
  /** From Play back until the last step, the steps after the selected one are hidden. */
  playback: 'playing' | 'held' | null;
  symbol: string | null;
  /** Which of the step's fills the book shows. */
  fill: number | null;
}

const FOLLOWING = { step: null, playback: null, fill: null };

export const useSelection = create<Selection>(() => ({ ...FOLLOWING, symbol: null }));

export function followNewest(): void {
  useSelection.setState(FOLLOWING);
}

export function resetSelection(step: number | null = null): void {
  useSelection.setState({ ...FOLLOWING, step, symbol: null });
}

export function selectStep(step: number, stepsDone: number): void {
  if (stepsDone === 0) return;
  useSelection.setState(({ playback }) => ({
    step: Math.max(0, Math.min(step, stepsDone - 1)),
    playback: playback && step < stepsDone - 1 ? 'held' : null,
    fill: null,
  }));
}

/** Whether the selected step is a live run's bar that has yet to close. */
export function isOpenBar({ open, step, log }: Scene): boolean {
  return Boolean(open) && step === log.time.length - 1;
}

/** A run at its selected step. */
export interface Scene extends SavedRun {
  /** Undefined while it loads, or if this browser lacks the run's bars. */
  dataset: Dataset | undefined;
  /** -1 until the first step is done. */
  step: number;
  events: RunEvent[];
  /** How many steps are on view. */
  horizon: number;
  symbol: string;
}
