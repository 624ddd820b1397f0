import { BUILT_IN } from '../../datasets/catalogue';
import { FILE_URLS } from '../../datasets/files';
import type { Dataset } from '../market/dataset';
import { db } from './database';

const loaded = new Map<string, Promise<Dataset>>();

async function readOrInstall(id: string): Promise<Dataset> {
  const stored = await db.datasets.get(id);
  const info = BUILT_IN.find((candidate) => candidate.id === id);
  // The catalogue's names, notes and windows may be newer than the stored bars.
  if (stored) return { ...stored, ...info };
  if (!info)
    throw new Error(`There is no dataset "${id}". Choose from ${BUILT_IN.map((one) => one.id).join(', ')}.`);
  const response = await fetch(FILE_URLS[id]).catch(() => undefined);
  if (!response?.ok)
    throw new Error(
      `"${info.name}" could not be downloaded from this site. Check the network and try again.`,
    );
  const { parseBuiltIn } = await import('../../datasets/parse');
  const dataset = parseBuiltIn(info, await response.text());
  await db.datasets.put(dataset);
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
