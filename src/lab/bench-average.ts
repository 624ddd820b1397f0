import type { Dataset } from '../market/dataset';
import { benchSeries, momentOf } from './bench-moment';
import {
  type Execution,
  executionOf,
  playAtOnce,
  playLimit,
  playSlices,
  type Shortfall,
  shortfallBy,
} from './bench-plans';
import type { BenchSetup } from './bench-setup';

const MOST_MOMENTS = 200;

export interface Typical {
  /** The mean over the moments. */
  bps: Shortfall;
  /** The standard deviation of the total from moment to moment: how much of one moment is luck. */
  deviationBps: number;
  /** The mean share of the order that traded. */
  filledShare: number;
  /** The share of moments at which it cost less than one market order. */
  cheaperShare: number;
}

export interface BenchAverage {
  moments: number;
  single: Typical;
  sliced: Typical;
  limit: Typical & { /** The mean share that filled at the limit or better. */ atLimitShare: number };
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The same share of daily volume, traded each way at moments spread evenly over the symbol's bars. */
export function averageOf(dataset: Dataset, setup: BenchSetup): BenchAverage | null {
  const room = benchSeries(dataset, setup).time.length - Math.max(setup.slices - 1, setup.wait);
  const count = Math.min(MOST_MOMENTS, room);
  const trials = Array.from({ length: count }, (_, place) => {
    const moment = momentOf(dataset, setup, Math.floor(((place + 0.5) * room) / count));
    const { trades } = playLimit(moment, setup.wait);
    return {
      quantity: moment.quantity,
      single: executionOf(playAtOnce(moment).trades),
      sliced: executionOf(playSlices(moment, setup.slices).trades),
      limit: executionOf(trades),
      atLimit: executionOf(trades.filter(({ fill }) => fill.step < setup.wait)),
    };
    // At a locked price limit there is no cost to compare.
  }).filter(({ single, sliced, limit }) => [single, sliced, limit].every(({ filled }) => filled > 0));
  if (trials.length === 0) return null;

  const typical = (way: 'single' | 'sliced' | 'limit'): Typical => {
    const all: Execution[] = trials.map((trial) => trial[way]);
    const bps = shortfallBy((part) => mean(all.map((one) => one.bps[part])));
    return {
      bps,
      deviationBps: Math.sqrt(mean(all.map((one) => (one.bps.total - bps.total) ** 2))),
      filledShare: mean(trials.map((trial) => trial[way].filled / trial.quantity)),
      cheaperShare: mean(trials.map((trial) => Number(trial[way].bps.total < trial.single.bps.total))),
    };
  };
  const atLimitShare = mean(trials.map(({ atLimit, quantity }) => atLimit.filled / quantity));
  return {
    moments: trials.length,
    single: typical('single'),
    sliced: typical('sliced'),
    limit: { ...typical('limit'), atLimitShare },
  };
}
