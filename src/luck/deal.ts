// The null: the run's own mixes, on other symbols and in another order that takes the same turnover.
import { keyedRandom, shuffled } from '../market/random';
import { distance } from './moves';
import type { Playbook } from './playbook';

/** One random trader's orders. */
export interface Hand {
  /** The symbol that stands in for each of the run's. */
  symbols: number[];
  /** The scored steps at which it trades, and for each the step of the run that it copies. */
  steps: number[];
  copies: number[];
  /** It holds what the run held, at every step. */
  twin: boolean;
}

const TRIES = { perStep: 4, most: 400 };
/** How far a trader's turnover may stray from the run's, as a share of it. It is never over one largest mix. */
const SLACK = 0.05;
/** Mixes that are closer than this share of the largest differ only by the rounding of lots. */
const SAME = 0.05;

/** A random walk among the orders of the run's steps that keep its turnover. */
class Shuffler {
  readonly largest: number;
  readonly #slack: number;

  constructor(private readonly book: Playbook) {
    const { cash, mixes } = book;
    const turnover = mixes.reduce((sum, mix, step) => sum + distance(mixes[step - 1] ?? cash, mix), 0);
    this.largest = mixes.reduce((most, mix) => Math.max(most, distance(cash, mix)), 0);
    this.#slack = Math.min(SLACK * turnover, this.largest);
  }

  /** Reverses stretches of `order`. A reversal is as likely as its undoing, so no order is favoured. */
  walk(order: Int32Array, excess: number, random: () => number): number {
    const { cash, mixes } = this.book;
    const steps = order.length;
    for (let tries = Math.min(TRIES.perStep * steps, TRIES.most); tries > 0; tries--) {
      const one = Math.floor(random() * steps);
      // A stretch that runs to the end has only one seam, so it fits more often.
      const other = random() < 0.2 ? steps - 1 : Math.floor(random() * steps);
      const from = random() < 0.05 ? 0 : Math.min(one, other);
      const to = Math.max(one, other);
      const before = from > 0 ? mixes[order[from - 1]] : cash;
      const first = mixes[order[from]];
      const last = mixes[order[to]];
      let change = distance(before, last) - distance(before, first);
      if (to < steps - 1) {
        const after = mixes[order[to + 1]];
        change += distance(first, after) - distance(last, after);
      }
      if (Math.abs(excess + change) > this.#slack) continue;
      excess += change;
      order.subarray(from, to + 1).reverse();
    }
    return excess;
  }
}

function isTwin({ mixes }: Playbook, order: Int32Array, symbols: number[], within: number): boolean {
  return order.every((copied, step) => {
    const gap = symbols.reduce(
      (sum, symbol, own) => sum + Math.abs(mixes[copied][own].weight - mixes[step][symbol].weight),
      0,
    );
    return gap <= within;
  });
}

/**
 * Walks from the run to a hub, and from the hub to each trader (Besag and Clifford's parallel method). The run is
 * then one more spoke of that hub, so its rank is fair even where the walk is too short to forget its start.
 */
export function* deal(book: Playbook, count: number, seed: number): Generator<Hand> {
  const { cash, mixes, roundTrips, pool, stockPool } = book;
  const shuffler = new Shuffler(book);
  const hub = Int32Array.from(mixes.keys());
  const excess = shuffler.walk(hub, 0, keyedRandom(seed, 'luck hub', '', 0));
  const order = new Int32Array(hub.length);
  for (let trader = 0; trader < count; trader++) {
    const random = keyedRandom(seed, 'luck', '', trader);
    order.set(hub);
    shuffler.walk(order, excess, random);
    const symbols = [...cash.keys()];
    for (const alike of [pool, stockPool])
      for (const [place, symbol] of shuffled(alike, random).entries()) symbols[alike[place]] = symbol;
    const steps: number[] = [];
    for (let step = 0; step < order.length; step++) {
      const previous = step > 0 ? mixes[order[step - 1]] : cash;
      if (mixes[order[step]] !== previous || (roundTrips.size > 0 && roundTrips.has(order[step])))
        steps.push(step);
    }
    const twin = isTwin(book, order, symbols, SAME * shuffler.largest);
    yield { symbols, steps, copies: steps.map((step) => order[step]), twin };
  }
}
