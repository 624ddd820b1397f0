import { cosine, type Vector } from '../../../agents/similarity';
import { DAY_MS } from '../../../market/time';

const NEAREST = 20;
const HALF_LIFE_DAYS = 7;
export const WEIGHTS = { similarity: 0.8, recency: 0.2 };

interface Entry {
  id: number;
  text: string;
  metadata?: string;
  time: number;
  vector: Vector;
}

type Match = Entry & { similarity: number };

/** Browsers differ in the last bits of a power. */
const rounded = (value: number): number => Math.round(value * 1e6) / 1e6;

/** One account's lessons. Nothing is ever evicted. */
export class MemoryStore {
  readonly #entries: Entry[] = [];

  constructor(readonly threshold: number) {}

  get size(): number {
    return this.#entries.length;
  }

  /** Of two that are as near, the newer comes first. */
  #nearest(vector: Vector): Match[] {
    return this.#entries
      .map((entry) => ({ ...entry, similarity: cosine(vector, entry.vector) }))
      .sort((a, b) => b.similarity - a.similarity || b.id - a.id)
      .slice(0, NEAREST);
  }

  search(vector: Vector, now: number, limit: number): (Match & { recency: number; score: number })[] {
    return this.#nearest(vector)
      .map((match) => {
        const recency = rounded(0.5 ** ((now - match.time) / DAY_MS / HALF_LIFE_DAYS));
        const score = rounded(WEIGHTS.similarity * match.similarity + WEIGHTS.recency * recency);
        return { ...match, recency, score };
      })
      .sort((a, b) => b.score - a.score)
      .slice(0, limit);
  }

  /** Gives the entry that it repeats, if it is not kept. */
  add(entry: Omit<Entry, 'id'>): Match | undefined {
    const [nearest] = this.#nearest(entry.vector);
    if (nearest && nearest.similarity >= this.threshold) return nearest;
    this.#entries.push({ ...entry, id: this.size + 1 });
    return undefined;
  }
}
