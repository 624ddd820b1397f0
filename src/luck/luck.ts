import { costTotals, figuresOf } from '../evaluation/figures';
import { quantileOfSorted } from '../evaluation/quantile';
import { scoredPart, startingMoney } from '../evaluation/scoring';
import { baselineTerms } from '../exchange/terms';
import type { Dataset } from '../market/dataset';
import { eventsOfType } from '../run/events';
import type { Log } from '../run/log';
import type { RunRecord } from '../run/record';
import { Crowd, type Member } from './crowd';
import { deal, type Hand } from './deal';
import { follower } from './follower';
import { playbookOf } from './playbook';

/** The returns below which 5%, 25%, 50%, 75% and 95% of the random traders stood at a step's close. */
export interface FanPoint {
  time: number;
  returns: number[];
}

export interface Conduct {
  exposure: number;
  turnover: number;
  /** As a share of the starting cash. */
  costs: number;
}

export interface LuckBand {
  kind: 'band';
  /** The share of the random traders that ended below the run, from 0 to 1. Ties count half. */
  percentile: number;
  ties: number;
  /** The run's change in equity, and each random trader's, lowest first. */
  netReturn: number;
  returns: number[];
  fan: FanPoint[];
  own: Conduct;
  /** Means. */
  crowd: Conduct;
}

export interface NoBand {
  kind: 'none';
  cause: 'no-trades' | 'no-freedom' | 'too-large';
}

export type Luck = LuckBand | NoBand;

export const TRADERS = 1000;
const FEWEST_TRADERS = 100;
/** One unit is one account looking at one symbol for one step. */
const MOST_WORK = 600e6;
const WORK = { step: 12, fill: 120 };
const FAN_SHARES = [0.05, 0.25, 0.5, 0.75, 0.95];
const MOST_FAN_POINTS = 4000;
/** With more twins than this, the percentile could only be near the middle. */
const MOST_TWINS = 0.9;

/** In hundreds. It depends on the run alone, not on the machine, so a run always gets the same band. */
export function crowdSize(steps: number, symbols: number, fills: number): number {
  const each = steps * (WORK.step + symbols) + fills * WORK.fill;
  return Math.min(TRADERS, Math.floor(MOST_WORK / each / FEWEST_TRADERS) * FEWEST_TRADERS);
}

/** Places the steps that a run has played among random traders. `onProgress` gets a share of the work, and may hold it up. */
export async function luckOf(
  run: Pick<RunRecord, 'setup' | 'calendar'>,
  log: Log,
  dataset: Dataset,
  { onProgress, most = TRADERS }: { onProgress?(share: number): unknown; most?: number } = {},
): Promise<Luck> {
  const { setup } = run;
  const scored = scoredPart(run, log);
  const steps = scored.time.length;
  const fills = eventsOfType(scored.events, 'fill').length;
  if (fills === 0) return { kind: 'none', cause: 'no-trades' };
  // Drift and coarse lots make their stakes unequal, but they chose none of that.
  if (['buy-and-hold', 'monthly', 'rebalance'].includes(setup.agent.kind))
    return { kind: 'none', cause: 'no-freedom' };
  const size = Math.min(most, crowdSize(steps, setup.symbols.length, fills));
  if (size === 0) return { kind: 'none', cause: 'too-large' };

  const book = playbookOf(setup, log, dataset);
  const hands: Hand[] = [];
  for (const hand of deal(book, size, setup.seed)) {
    hands.push(hand);
    await onProgress?.(0);
  }
  if (hands.filter(({ twin }) => twin).length > MOST_TWINS * size)
    return { kind: 'none', cause: 'no-freedom' };

  // The run's guardrails and lost orders have already shaped what the crowd copies.
  const agents = hands.map((hand) => follower(book, hand, setup.warmUpSteps));
  const crowd = new Crowd(baselineTerms(setup), dataset, agents);
  const { members } = crowd;
  const start = startingMoney(run);
  const returns = new Float64Array(size);
  const fan: FanPoint[] = [];
  const stride = Math.ceil(steps / MOST_FAN_POINTS);
  for (let step = 0; step < steps; step++) {
    crowd.step();
    if (step % stride > 0 && step < steps - 1) continue;
    for (let i = 0; i < size; i++) returns[i] = members[i].equity / start - 1;
    returns.sort();
    fan.push({
      time: scored.time[step],
      returns: FAN_SHARES.map((share) => quantileOfSorted(returns, share)),
    });
    await onProgress?.((step + 1) / steps);
  }

  const equity = scored.equity[steps - 1];
  const others = members.filter((member, i) => !hands[i].twin && member.equity !== equity);
  const ties = size - others.length;
  const { exposure, turnover } = figuresOf(scored, start, run.calendar.barsPerYear);
  const mean = (figure: (member: Member) => number): number =>
    members.reduce((sum, member) => sum + figure(member), 0) / size;
  return {
    kind: 'band',
    percentile: (others.filter((member) => member.equity < equity).length + ties / 2) / size,
    ties,
    netReturn: equity / start - 1,
    returns: [...returns],
    fan,
    own: { exposure, turnover: turnover ?? 0, costs: costTotals(scored.events).total / start },
    crowd: {
      exposure: mean((member) => member.exposure),
      turnover: mean((member) => member.turnover),
      costs: mean((member) => member.costs) / start,
    },
  };
}
