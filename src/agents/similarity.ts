import { cosineOfPacked } from '../models/vectors';
import type { Consultation } from './llm/consultation';
import { wordsOf } from './words';

/** Word weights, or an embedding as the tape keeps it. */
export type Vector = Map<string, number> | string;

function lexicalVector(text: string): Map<string, number> {
  const counts = new Map<string, number>();
  const words = wordsOf(text);
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  // The square root damps repeats, and leaves a vector whose length is the root of the word count.
  return new Map([...counts].map(([word, count]) => [word, Math.sqrt(count / words.length)]));
}

export function cosine(a: Vector, b: Vector): number {
  if (typeof a === 'string' || typeof b === 'string') return cosineOfPacked(String(a), String(b));
  let sum = 0;
  for (const [word, weight] of a) sum += weight * (b.get(word) ?? 0);
  return Math.round(sum * 1e6) / 1e6;
}

/** How alike texts are: by the connection's embedding model where one is named, and else by their words. */
export class Similarity {
  constructor(readonly model: string | null) {}

  async vectorOf(text: string, consultation: Consultation): Promise<Vector> {
    if (!this.model) return lexicalVector(text);
    const [vector] = await this.#embed<string>([text], consultation, this.model);
    return vector;
  }

  /** The cosine of each text to `vector`. Their own vectors are not kept. */
  async likenessTo(vector: Vector, texts: string[], consultation: Consultation): Promise<number[]> {
    if (!this.model || texts.length === 0) return texts.map((text) => cosine(vector, lexicalVector(text)));
    return this.#embed<number>(texts, consultation, this.model, String(vector));
  }

  async #embed<T>(
    texts: string[],
    consultation: Consultation,
    model: string,
    against?: string,
  ): Promise<T[]> {
    const messages = texts.map((content) => ({ role: 'user' as const, content }));
    const { reply } = await consultation.call({ role: 'embedding', messages, embed: { model, against } });
    return JSON.parse(reply.text);
  }
}
