import { BUILT_IN } from '../../datasets/catalogue';
import { FILE_URLS } from '../../datasets/files';
import type { Dataset, DatasetInfo } from '../market/dataset';
import { type CatalogueEntry, db } from './database';

/** A built-in dataset has no size until its first use. */
export type ListedDataset = DatasetInfo & Partial<CatalogueEntry>;

const loaded = new Map<string, Promise<Dataset>>();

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

async function readOrInstall(id: string): Promise<Dataset> {
  const stored = await db.datasets.get(id);
  const info = BUILT_IN.find((candidate) => candidate.id === id);
  // The catalogue's names, notes and windows may be newer than the stored bars.
  if (stored) return { ...stored, ...info };
  if (!info) throw await missing(id);
  const dataset = await download(info);
  await saveDataset(dataset);
  return dataset;
}

/** A built-in dataset goes into IndexedDB on first use. */
export function loadDataset(id: string): Promise<Dataset> {
  let dataset = loaded.get(id);
  if (!dataset) {
    dataset = readOrInstall(id);
    loaded.set(id, dataset);
    dataset.catch(() => loaded.delete(id));
  }
  return dataset;
}
