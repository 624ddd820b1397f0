import type { Desk } from '../../../agents/agent';
import type { Similarity } from '../../../agents/similarity';
import { answer, defineTool, invalid, type Tool } from '../../../agents/tools/tool';
import { wordsOf } from '../../../agents/words';
import { DAY_MS } from '../../../market/time';
import { z } from '../../../schema';
import { marketArgument, numeric } from '../arguments';
import type { MemoryUse } from './events';
import type { MemoryStore } from './store';

const USUAL_RESULTS = 2;
const MOST_RESULTS = 5;

const passage = z.string().max(2000);
const asText = (value: unknown): unknown =>
  typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
const twoPlaces = (value: number): number => Math.round(value * 100) / 100;

/** The store is the account's own, so an `account_id` is dropped like any other unknown argument. */
export function memoryTools(store: MemoryStore, similarity: Similarity): Tool[] {
  const record = (desk: Desk, use: Pick<MemoryUse, 'action' | 'text' | 'found' | 'threshold'>): void =>
    desk.record({
      type: 'memory',
      step: desk.market.step,
      ...use,
      stock: store.size,
      measure: similarity.model,
    });

  const search = defineTool(
    'memory_search',
    'Looks up lessons that you saved earlier. Gives the most alike, with some weight for the recent.',
    {
      query: passage.describe('The conditions that you see now'),
      market: marketArgument,
      limit: numeric
        .pipe(z.int().min(1))
        .nullish()
        .describe(`${USUAL_RESULTS} by default, ${MOST_RESULTS} at most`),
    },
    async ({ query, limit }, desk, consultation) => {
      if (wordsOf(query).length === 0) return invalid('The query has no words to search for.');
      const now = desk.market.time;
      const most = Math.min(limit ?? USUAL_RESULTS, MOST_RESULTS);
      const hits =
        store.size > 0 ? store.search(await similarity.vectorOf(query, consultation), now, most) : [];
      const found = hits.map(({ id, text, similarity, recency, score }) => ({
        id,
        text,
        similarity,
        recency,
        score,
      }));
      record(desk, { action: 'searched', text: query, found });
      const memories = hits.map((hit) => ({
        id: hit.id,
        experience: hit.text,
        metadata: hit.metadata,
        similarity: twoPlaces(hit.similarity),
        age_days: twoPlaces((now - hit.time) / DAY_MS),
      }));
      return answer({ memories, note: hits.length > 0 ? undefined : 'Nothing has been saved yet.' });
    },
  );

  const add = defineTool(
    'memory_add',
    'Saves a lesson for later rounds, unless one much like it is there already.',
    {
      experience: passage.describe(
        'One to three sentences: the condition, what you observed, and the rule. No dates or prices',
      ),
      market: marketArgument,
      metadata: z.preprocess(asText, passage.nullish()).describe('Tags to keep with it'),
    },
    async ({ experience, metadata }, desk, consultation) => {
      const text = experience.trim();
      if (wordsOf(text).length === 0) return invalid('The experience has no words to save.');
      const vector = await similarity.vectorOf(text, consultation);
      const twin = store.add({ text, metadata: metadata ?? undefined, time: desk.market.time, vector });
      const found = twin ? [{ id: twin.id, text: twin.text, similarity: twin.similarity }] : [];
      record(desk, { action: twin ? 'rejected' : 'added', text, found, threshold: store.threshold });
      if (!twin) return answer({ added: true, id: store.size });
      const existing = { id: twin.id, experience: twin.text, similarity: twoPlaces(twin.similarity) };
      return answer({ added: false, note: 'It repeats a lesson that you have.', existing });
    },
  );
  return [search, add];
}
