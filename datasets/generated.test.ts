import 'fake-indexeddb/auto';
import { describe, expect, it } from 'vitest';
import { generateFromId } from '../src/generator/generate';
import { countBefore, timesBetween } from '../src/market/time';
import { datasetViews, generateDataset } from '../src/service/datasets';
import { db } from '../src/storage/database';
import { loadDataset, removeDataset } from '../src/storage/datasets';
import { GENERATED, RECIPE_IDS } from './generated';

// A change guard: saved runs point at these bars. If one fails, the change belongs in a new generator version.
const RELEASED = {
  'gen-stocks-daily': '611aa927488f3695',
  'gen-stocks-5min': '2d7c2a630ab37d68',
  'gen-a-shares': 'a3202e31b027d5ce',
  'gen-crypto-hourly': '0835c8edda261ef3',
  'gen-crash': '973b188fa759101f',
  'gen-thin': 'f500689db6b5ee9f',
  'gen-livemace': '4a43880a047e70d7',
  'gen1-crypto-spot-1m-2x2-bull-c95-heavy-s1': 'f68f73c2aca86106',
  'gen1-cn-a-shares-15m-100x3-bear-c0-light-s2': 'da645c10fc7148b6',
  'gen1-us-stocks-1h-1x2520-mixed-c40-none-s3': 'ae699f76022c4f22',
};

it.each(Object.entries(RELEASED))('%s has the bars and news that it was released with', async (id, hash) => {
  expect((await loadDataset(id)).hash.slice(0, 16)).toBe(hash);
});

describe.each(GENERATED)('$id', (info) => {
  const made = generateFromId(RECIPE_IDS.get(info.id));

  it('is listed as its recipe makes it', () => {
    const { id: _id, name: _name, notes: _notes, ...facts } = info;
    expect(made).toMatchObject(facts);
  });

  it('starts with a short window that has history and news', () => {
    const [{ start, end }] = info.windows;
    const times = timesBetween(made.times, start, end);
    expect(times.length).toBeGreaterThanOrEqual(30);
    expect(times.length).toBeLessThanOrEqual(80);
    expect(countBefore(made.times, times[0])).toBeGreaterThanOrEqual(30);
    expect(made.news.some(({ time, effect }) => time > times[0] && time < times.at(-1) && effect !== 0)).toBe(
      true,
    );
  });
});

it("LiveMACE's market has the tags that its note names, and they count in its hash", async () => {
  const { series, notes, hash } = await loadDataset('gen-livemace');
  const tagged = series.filter(({ tags }) => tags).map(({ symbol, tags }) => `${symbol} ${tags}`);
  expect(tagged).toEqual(['ORLYT theme', 'KELYT theme', 'BRAYT meme']);
  expect(notes.at(-1)).toContain('ORLYT and KELYT are tagged as the theme, and BRAYT as a meme coin');
  expect(generateFromId(RECIPE_IDS.get('gen-livemace').replace('livemace-', '')).hash).not.toBe(hash);
});

it('a deleted market stays deleted when looked at, and comes back the same when used', async () => {
  const { id } = await generateDataset({ symbols: 2, days: 40 });
  const { hash } = await db.datasets.get(id);
  await removeDataset(id);
  expect((await datasetViews.survey(id)).bars).toBe(80);
  expect(await db.catalogue.get(id)).toBeUndefined();
  await loadDataset(id);
  expect((await db.datasets.get(id)).hash).toBe(hash);
});
