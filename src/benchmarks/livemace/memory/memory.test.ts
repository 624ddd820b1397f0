import { describe, expect, it } from 'vitest';
import { DAY_MS } from '../../../market/time';
import { packVector } from '../../../models/vectors';
import { roundsOf } from '../../../process/scores';
import { bad, good } from '../../../testing/livemace/memory';
import { marketOf } from '../../../testing/markets';
import { calling, LLM, play } from '../../../testing/play';
import { scoreMemory } from './score';
import { MemoryStore } from './store';

/** A unit vector whose cosine to QUERY is `similarity`, and which is otherwise its own. */
const near = (similarity, name) =>
  new Map([
    ['query', similarity],
    [name, Math.sqrt(1 - similarity * similarity)],
  ]);
const QUERY = new Map([['query', 1]]);

function storeOf(entries, threshold = 1) {
  const store = new MemoryStore(threshold);
  for (const [place, [similarity, day]] of entries.entries())
    store.add({ text: `${place}`, time: day * DAY_MS, vector: near(similarity, `own ${place}`) });
  return store;
}

describe('the store', () => {
  it('ranks by 0.8 similarity and 0.2 recency, with no cut-off', () => {
    const hits = storeOf([
      [0.9, 0],
      [0.8, 14],
      [0, 7],
    ]).search(QUERY, 14 * DAY_MS, 5);
    // 0.64 + 0.2, then 0.72 + 0.05, then 0 + 0.1.
    expect(hits.map(({ id, recency, score }) => [id, recency, score])).toEqual([
      [2, 1, 0.84],
      [1, 0.25, 0.77],
      [3, 0.5, 0.1],
    ]);
  });

  it('ranks only the 20 nearest', () => {
    const best = (old) =>
      storeOf([...Array(old).fill([0.6, 0]), [0.59, 70]]).search(QUERY, 70 * DAY_MS, 1)[0].similarity;
    expect([best(19), best(20)]).toEqual([0.59, 0.6]);
  });

  it('rejects on the most similar entry, though a newer one ranks first', () => {
    const store = storeOf(
      [
        [0.9, 0],
        [0.85, 70],
      ],
      0.9,
    );
    expect(store.search(QUERY, 70 * DAY_MS, 1)[0].id).toBe(2);
    expect(store.add({ text: 'new', time: 70 * DAY_MS, vector: QUERY })).toMatchObject({
      id: 1,
      similarity: 0.9,
    });
    expect(store.size).toBe(2);
  });
});

const market = marketOf({ X: [10, 11, 12, 13, 14, 15, 16, 17] });
const run = (answer, options = {}) =>
  play(market, { benchmark: 'livemace-memory', agent: { ...LLM, options } }, answer);
const add = (experience, more = {}) => ['memory_add', { experience, ...more }];
const script =
  (steps) =>
  ({ step, index }) =>
    index === 0 && steps[step] ? calling(...steps[step]) : '<TRADE_DONE>';
const outputs = ({ of }) => of('tool').map(({ output }) => JSON.parse(output));

describe('the tools', () => {
  it('keep lessons from round to round, whatever account is named', async () => {
    const played = await run(
      script({
        0: [
          ['memory_search', { query: 'red' }],
          add('red green blue pink', { account_id: 7, metadata: { tag: 'a' } }),
          add(' the '),
        ],
        7: [['memory_search', { query: 'red', account_id: 'other' }]],
      }),
    );
    expect(outputs(played)).toEqual([
      { memories: [], note: 'Nothing has been saved yet.' },
      { added: true, id: 1 },
      { error: 'The experience has no words to save.' },
      {
        memories: [
          { id: 1, experience: 'red green blue pink', metadata: '{"tag":"a"}', similarity: 0.5, age_days: 7 },
        ],
      },
    ]);
    expect(played.of('memory').at(-1).found).toMatchObject([{ similarity: 0.5, recency: 0.5, score: 0.5 }]);
  });

  it('give two lessons, and five at most', async () => {
    const searches = [{ query: 'one' }, { query: 'one', limit: 50 }].map((input) => ['memory_search', input]);
    const played = await run(
      script({ 0: [...'one two three four five six'.split(' ').map((word) => add(word)), ...searches] }),
    );
    expect(
      outputs(played)
        .slice(6)
        .map(({ memories }) => memories.length),
    ).toEqual([2, 5]);
  });

  it('take the duplicate threshold from the options', async () => {
    // Four words of five are shared.
    const twice = script({ 0: [add('red green blue pink grey'), add('red green blue pink teal')] });
    expect(outputs(await run(twice))[1]).toMatchObject({
      added: false,
      existing: { id: 1, similarity: 0.8 },
    });
    expect(outputs(await run(twice, { duplicatePercent: 81 }))[1]).toEqual({ added: true, id: 2 });
  });

  it('compare embeddings where a model is named, and reject from 0.90', async () => {
    const vectors = { first: [1, 0], close: [0.96, 0.28], apart: [0.85, 0.5268] };
    const adding = script({ 0: Object.keys(vectors).map((text) => add(text)) });
    const { of } = await run(
      (call) => (call.embed ? JSON.stringify([packVector(vectors[call.messages[0].content])]) : adding(call)),
      { embeddingModel: 'embedder' },
    );
    expect(of('memory').map(({ action, measure }) => `${action} ${measure}`)).toEqual([
      'added embedder',
      'rejected embedder',
      'added embedder',
    ]);
  });
});

it('scores a good and a bad user of memory apart', async () => {
  const totals = async (model) => {
    const { log, setup } = await run(model);
    const samples = Object.entries(scoreMemory(roundsOf(log), setup));
    return Object.fromEntries(
      samples.map(([id, own]) => [id, own.reduce((sum, { value }) => sum + value, 0)]),
    );
  };
  expect(await totals(good)).toEqual({ searches: 8, additions: 8, stock: 4 });
  expect(await totals(bad)).toEqual({ searches: 0, additions: 8, stock: 1 });
  expect(scoreMemory([])).toEqual({});
});
