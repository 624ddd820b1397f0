import type { Mix, Stake } from './playbook';

/** A small share of a position, and a negligible one. */
const SMALL = 0.25;
export const NEAR = 0.1;

/**
 * How a random trader gets from one stake to another. Most moves go to the run's weight. A small addition or trim
 * is copied instead, since the run left its drift alone; and one that only undid drift undoes the trader's own.
 */
export function moveBetween(from: Stake, to: Stake): 'stay' | 'aim' | 'copy' | 'rebalance' {
  const gap = Math.abs(to.weight - from.weight);
  const size = Math.max(Math.abs(from.weight), Math.abs(to.weight));
  if (from.since !== to.since) return gap <= NEAR * size ? 'stay' : 'aim';
  const built = Math.abs(to.built - from.built);
  if (gap < NEAR * built) return 'rebalance';
  return built > SMALL * size ? 'aim' : 'copy';
}

/** The turnover from one mix to another. It is the same both ways. */
export function distance(from: Mix, to: Mix): number {
  if (from === to) return 0;
  let sum = 0;
  for (let i = 0; i < from.length; i++) {
    const one = from[i];
    const other = to[i];
    if (one === other) continue;
    const copied = one.since === other.since && moveBetween(one, other) === 'copy';
    sum += Math.abs(copied ? other.built - one.built : other.weight - one.weight);
  }
  return sum;
}
