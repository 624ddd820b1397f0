import type { Bar, CorporateAction } from './dataset';

/** Smaller changes in the adjustment factor are rounding in the source. */
const NOISE = 1e-6;

/**
 * Reads splits and dividends out of `factors`, each bar's adjusted close over its close, where the
 * adjustment reinvests a dividend at its ex-date's close. A jump by a whole number is a split.
 */
export function actionsFromAdjustedClose(bars: Bar[], factors: number[]): CorporateAction[] {
  const actions: CorporateAction[] = [];
  for (let i = 1; i < bars.length; i++) {
    const { time, close } = bars[i];
    const jump = factors[i] / factors[i - 1];
    if (Math.abs(jump - 1) < NOISE) continue;
    const split = Math.round(jump);
    if (Math.abs(jump - split) < NOISE) actions.push({ time, split, dividend: 0 });
    else actions.push({ time, split: 1, dividend: Math.round(close * (jump - 1) * 1e4) / 1e4 });
  }
  return actions;
}
