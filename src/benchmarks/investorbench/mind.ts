import type { Consultation } from '../../agents/llm/consultation';
import { cosine, type Similarity, type Vector } from '../../agents/similarity';
import type { Document } from '../../market/newswire';
import { isoDate } from '../../market/time';
import type { Layer, LayeredMemory } from './memory';

/** A reflection this like an earlier one adds nothing. */
const DUPLICATE = 0.95;
const LONGEST_TEXT = 6000;

const DEEPER: Partial<Record<Document['kind'], Layer>> = { earnings: 'mid', '10-Q': 'mid', '10-K': 'long' };

/** Turns what the agent reads and writes into memories, each weighed against one standing query. */
export class Mind {
  readonly #reflections = new Map<number, Vector>();

  constructor(
    private readonly memory: LayeredMemory,
    private readonly similarity: Similarity,
    private readonly query: Vector,
  ) {}

  /** Without `filings`, they are dropped and all else is short-lived. */
  async read(documents: Document[], filings: boolean, consultation: Consultation): Promise<void> {
    const kept = documents.filter(({ kind }) => filings || !kind.startsWith('10-'));
    const texts = kept.map(({ headline, summary }) =>
      [headline, summary].filter(Boolean).join(' ').slice(0, LONGEST_TEXT),
    );
    const likeness = await this.similarity.likenessTo(this.query, texts, consultation);
    kept.forEach(({ kind, time }, i) => {
      const layer = (filings && DEEPER[kind]) || 'short';
      this.memory.add({ layer, date: isoDate(time), text: texts[i], similarity: likeness[i] });
    });
  }

  /** Gives the new reflection's id, or that of the one that it repeats. */
  async reflect(text: string, consultation: Consultation): Promise<{ id: number; isNew: boolean }> {
    const vector = await this.similarity.vectorOf(text, consultation);
    const twin = this.memory.all.find(({ id }) => {
      const earlier = this.#reflections.get(id);
      return earlier !== undefined && cosine(vector, earlier) >= DUPLICATE;
    });
    if (twin) return { id: twin.id, isNew: false };
    const date = isoDate(consultation.desk.market.time);
    const id = this.memory.add({
      layer: 'reflection',
      date,
      text: text.slice(0, LONGEST_TEXT),
      similarity: cosine(this.query, vector),
    });
    this.#reflections.set(id, vector);
    return { id, isNew: true };
  }
}
