import type { CorporateAction } from '../market/dataset';
import type { Draft } from './merge';
import { fallAt, showsSplit, usualSplit } from './splits';

/** Yahoo keeps prices in single precision, and its factors wander by about this much. */
const FLOAT_NOISE = 5e-6;
const LARGEST_YIELD = 0.19;

/** The last decimal place that the values use, taken to be cents at the coarsest. */
export function precisionOf(values: Float64Array): number {
  const scale = [1e2, 1e3, 1e4, 1e5, 1e6].find((one) =>
    values.every((value) => !(Math.abs(value * one - Math.round(value * one)) > 1e-4)),
  );
  return 1 / (scale ?? 1e8);
}

/**
 * The actions that explain the steps in adjusted close over close, where a dividend scales all earlier
 * prices by one less its share of the close before. Undefined if splits and dividends do not explain them.
 */
export function impliedActions({ series, adjClose }: Draft): CorporateAction[] | undefined {
  const { time, close } = series;
  const [adjustedStep, closeStep] = [adjClose, close].map(precisionOf);
  const actions: CorporateAction[] = [];
  let lastPaid = Number.NEGATIVE_INFINITY;
  for (let bar = 1; bar < time.length; bar++) {
    if (Number.isNaN(adjClose[bar]) || Number.isNaN(adjClose[bar - 1])) continue;
    if (adjClose[bar] <= 0 || adjClose[bar - 1] <= 0) return undefined;
    const jump = adjClose[bar] / close[bar] / (adjClose[bar - 1] / close[bar - 1]);
    const noise = (at: number): number => adjustedStep / adjClose[at] + closeStep / close[at];
    if (Math.abs(jump - 1) <= noise(bar) + noise(bar - 1) + FLOAT_NOISE) continue;
    const share = 1 - 1 / jump;
    if (share > 0 && share < LARGEST_YIELD) {
      // No company pays on two bars running: that is some other kind of adjustment.
      if (bar === lastPaid + 1) return undefined;
      lastPaid = bar;
      actions.push({ time: time[bar], split: 1, dividend: Math.round(close[bar - 1] * share * 1e4) / 1e4 });
      continue;
    }
    const split = usualSplit(jump, 0.01);
    if (!split || !showsSplit(fallAt(series, bar), split)) return undefined;
    actions.push({ time: time[bar], split, dividend: 0 });
  }
  return actions.filter(({ split, dividend }) => split !== 1 || dividend > 0);
}
