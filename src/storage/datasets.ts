import { BUILT_IN } from '../../datasets/catalogue';
import { FILE_URLS } from '../../datasets/files';
import { RECIPE_IDS } from '../../datasets/generated';
import type { Dataset, DatasetInfo } from '../market/dataset';
import { type CatalogueEntry, db } from './database';

/** A built-in dataset has no size until its first use. */
export type ListedDataset = DatasetInfo & Partial<CatalogueEntry>;

const loaded = new Map<string, Promise<Dataset>>();
/** Only the last one looked at is kept, since browsing would otherwise fill the memory. */
let viewed: { id: string; dataset: Promise<Dataset> } | undefined;

function forgetViewed(id: string): void {
  if (viewed?.id === id) viewed = undefined;
}

/** Stores all of it or, if storage is full, none. */
export async function saveDataset(dataset: Dataset): Promise<void> {
  const { hash: _hash, times, series, news, ...info } = dataset;
  const bars = series.reduce((sum, { time }) => sum + time.length, 0);
  const text = news.reduce(
    (sum, { headline, summary = '' }) => sum + headline.length + summary.length + 60,
    0,
  );
  const bytes = 8 * (6 * bars + times.length) + text;
  await db.transaction('rw', db.datasets, db.catalogue, async () => {
    await db.datasets.put(dataset);
    await db.catalogue.put({ ...info, addedAt: Date.now(), bars, newsItems: news.length, bytes });
  });
  forgetViewed(dataset.id);
}

/** The built-in ones, then the user's own, oldest first. */
export async function listDatasets(): Promise<ListedDataset[]> {
  const stored = await db.catalogue.toArray();
  const own = stored.filter(({ id }) => !BUILT_IN.some((info) => info.id === id));
  return [
    ...BUILT_IN.map((info) => ({ ...stored.find(({ id }) => id === info.id), ...info })),
    ...own.sort((a, b) => a.addedAt - b.addedAt),
  ];
}

export async function removeDataset(id: string): Promise<void> {
  if (!(await listDatasets()).some((info) => info.id === id)) throw await missing(id);
  await db.transaction('rw', db.datasets, db.catalogue, async () => {
    await db.datasets.delete(id);
    await db.catalogue.delete(id);
  });
  loaded.delete(id);
  forgetViewed(id);
}

async function missing(id: string): Promise<Error> {
  const ids = (await listDatasets()).map((info) => info.id);
  return new Error(`There is no dataset "${id}" in this browser. Choose from ${ids.join(', ')}.`);
}

async function download(info: DatasetInfo): Promise<Dataset> {
  const response = await fetch(FILE_URLS[info.id]).catch(() => undefined);
  if (!response?.ok)
    throw new Error(
      `"${info.name}" could not be downloaded from this site. Check the network and try again.`,
    );
  const { parseBuiltIn } = await import('../../datasets/parse');
  return parseBuiltIn(info, await response.text());
}

/** Downloads or generates a dataset that is not stored. A custom market's id holds its recipe. */
async function make(id: string): Promise<Dataset> {
  const info = BUILT_IN.find((candidate) => candidate.id === id);
  if (info?.origin === 'real') return download(info);
  if (!info && !/^gen\d+-/.test(id)) throw await missing(id);
  const { generateFromId } = await import('../generator/generate');
  return { ...generateFromId(RECIPE_IDS.get(id) ?? id), ...info };
}

async function read(id: string): Promise<Dataset | undefined> {
  const stored = await db.datasets.get(id);
  // The catalogue's names, notes and windows may be newer than the stored bars.
  return stored && { ...stored, ...BUILT_IN.find((info) => info.id === id) };
}

async function readOrInstall(id: string): Promise<Dataset> {
  const stored = await read(id);
  if (stored) return stored;
  const dataset = await make(id);
  await saveDataset(dataset);
  return dataset;
}

/** A built-in or generated dataset goes into IndexedDB on first use. */
export function loadDataset(id: string): Promise<Dataset> {
  let dataset = loaded.get(id);
  if (!dataset) {
    dataset = readOrInstall(id);
    loaded.set(id, dataset);
    dataset.catch(() => loaded.delete(id));
  }
  return dataset;
}

/** For looking at: it stores nothing, so a deleted dataset stays deleted until it is used. */
export function viewDataset(id: string): Promise<Dataset> {
  if (viewed?.id === id) return viewed.dataset;
  const dataset = loaded.get(id) ?? read(id).then((stored) => stored ?? make(id));
  viewed = { id, dataset };
  dataset.catch(() => forgetViewed(id));
  return dataset;
}

/** Stores a built-in or generated dataset now. Another tab may have deleted what this one still holds. */
export async function installDataset(id: string): Promise<void> {
  loaded.delete(id);
  await loadDataset(id);
}
