export const LAYERS = ['short', 'mid', 'long', 'reflection'] as const;
export type Layer = (typeof LAYERS)[number];

const DESIGN: Record<Layer, { importance: number; decay: number; horizon: number }> = {
  short: { importance: 50, decay: 0.92, horizon: 14 },
  mid: { importance: 60, decay: 0.96, horizon: 90 },
  long: { importance: 90, decay: 0.96, horizon: 365 },
  reflection: { importance: 80, decay: 0.98, horizon: 365 },
};
/** The importance that a memory needs to be in the layer above short, and above mid. */
const THRESHOLDS = [
  ['short', 'mid', 55],
  ['mid', 'long', 85],
] as const;
const LEAST_IMPORTANCE = 5;
const LEAST_RECENCY = 0.05;
export const REWARD = 18;

export interface Memory {
  id: number;
  layer: Layer;
  date: string;
  text: string;
  /** Its cosine to the query, which never changes. */
  similarity: number;
  importance: number;
  /** Steps since it was stored or promoted. */
  age: number;
  recency: number;
}

/** Similarity, importance and recency, each at most 1. */
export function scoreOf({
  similarity,
  importance,
  recency,
}: Pick<Memory, 'similarity' | 'importance' | 'recency'>): number {
  return similarity + Math.min(importance, 100) / 100 + recency;
}

/** Memories fade at their layer's pace, and those that earn money rise to slower layers. */
export class LayeredMemory {
  #memories: Memory[] = [];
  #lastId = 0;

  constructor(private readonly shortHorizon = DESIGN.short.horizon) {}

  get all(): readonly Readonly<Memory>[] {
    return this.#memories;
  }

  add(entry: Pick<Memory, 'layer' | 'date' | 'text' | 'similarity'>): number {
    this.#memories.push({
      ...entry,
      id: ++this.#lastId,
      importance: DESIGN[entry.layer].importance,
      age: 0,
      recency: 1,
    });
    return this.#lastId;
  }

  /** The best of each layer, and of equals the newest. */
  retrieve(count: number): Memory[] {
    return LAYERS.flatMap((layer) =>
      this.#memories
        .filter((memory) => memory.layer === layer)
        .sort((a, b) => scoreOf(b) - scoreOf(a) || b.id - a.id)
        .slice(0, count)
        .map((memory) => ({ ...memory })),
    );
  }

  /** Gives the ids that were still there to get it. */
  reward(ids: number[], sign: number): number[] {
    const surviving = this.#memories.filter(({ id }) => ids.includes(id));
    for (const memory of surviving) memory.importance += REWARD * sign;
    return surviving.map(({ id }) => id);
  }

  /** A step passes: memories decay, the faded ones go, and the rest move between layers. */
  age(): { forgotten: number; moved: { id: number; from: Layer; to: Layer }[] } {
    for (const memory of this.#memories) {
      const { decay, horizon } = DESIGN[memory.layer];
      memory.age++;
      memory.importance *= decay;
      // Rounded, since browsers differ in an exponential's last place.
      memory.recency =
        Math.round(1e9 * Math.exp(-memory.age / (memory.layer === 'short' ? this.shortHorizon : horizon))) /
        1e9;
    }
    const before = this.#memories.length;
    this.#memories = this.#memories.filter(
      ({ importance, recency }) => importance >= LEAST_IMPORTANCE && recency >= LEAST_RECENCY,
    );
    const moved = this.#memories.flatMap((memory) => {
      const from = memory.layer;
      // Twice, so that a memory can fall two layers.
      for (const [lower, upper, threshold] of [...THRESHOLDS, ...THRESHOLDS]) {
        if (memory.layer === lower && memory.importance >= threshold)
          Object.assign(memory, { layer: upper, age: 0, recency: 1 });
        else if (memory.layer === upper && memory.importance < threshold) memory.layer = lower;
      }
      return memory.layer === from ? [] : { id: memory.id, from, to: memory.layer };
    });
    return { forgotten: before - this.#memories.length, moved };
  }
}
