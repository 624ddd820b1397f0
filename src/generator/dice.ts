import { keyedRandom } from '../market/random';

// The generator uses only + - * /, square roots and rounding: other functions differ between browsers.

/** e to the power x, by a short series for x / 64 that is then squared six times. */
export function exp(x: number): number {
  const y = x / 64;
  let value = 1 + y * (1 + (y / 2) * (1 + (y / 3) * (1 + (y / 4) * (1 + (y / 5) * (1 + y / 6)))));
  for (let i = 0; i < 6; i++) value *= value;
  return value;
}

const JUMP_CHANCE = 0.03;
const JUMP_SIZE = 3;
const USUAL_SIZE = 1 / Math.sqrt(1 - JUMP_CHANCE + JUMP_CHANCE * JUMP_SIZE * JUMP_SIZE);

/** One stream of draws. Each purpose has its own, so adding news leaves the rest of a market as it was. */
export class Dice {
  readonly #next: () => number;

  constructor(seed: number, purpose: string, symbol = '') {
    this.#next = keyedRandom(seed, purpose, symbol, 0);
  }

  between(low: number, high: number): number {
    return low + (high - low) * this.#next();
  }

  /** A whole number from 0 to `count` - 1. */
  below(count: number): number {
    return Math.floor(this.#next() * count);
  }

  chance(probability: number): boolean {
    return this.#next() < probability;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)];
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.map(() => left.splice(this.below(left.length), 1)[0]);
  }

  /** Nearly normal, with a variance of one. */
  bell(): number {
    return (this.#next() + this.#next() + this.#next() + this.#next() - 2) * Math.sqrt(3);
  }

  /** Fat-tailed, with a variance of one. */
  shock(): number {
    return this.bell() * USUAL_SIZE * (this.chance(JUMP_CHANCE) ? JUMP_SIZE : 1);
  }
}

/**
 * A factor whose logarithm wanders by `spread` and keeps `memory` of itself from call to call.
 * Its mean square is one, so it bunches variance in time without adding any.
 */
export function wandering(dice: Dice, spread: number, memory: number): () => number {
  const step = Math.sqrt(1 - memory * memory);
  let level = dice.bell();
  return () => {
    level = memory * level + step * dice.bell();
    return exp(spread * (level - spread));
  };
}
