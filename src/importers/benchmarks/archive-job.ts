import { archiveUrl, SOURCES, type SourceId } from '../../benchmarks/sources';
import type { Dataset } from '../../market/dataset';
import { knownHashOf } from '../../storage/datasets';
import { messageOf } from '../../text';
import type { Preview, Progress } from '../import-job';
import { type Archive, MOST_ZIP_BYTES, openArchive } from './archive';
import { isPublished, unpublishedNote } from './published';

/** What a benchmark's archive holds. */
export interface ArchivePreview {
  source: SourceId;
  datasets: (Pick<Dataset, 'id' | 'name' | 'first' | 'last'> &
    Record<'symbols' | 'newsItems' | 'runs', number>)[];
}

interface Converted {
  source: SourceId;
  datasets: Dataset[];
}

function warningsOf(converted: Converted[]): string[] {
  return converted
    .filter(({ datasets }) => !datasets.every(isPublished))
    .map(({ source }) => unpublishedNote(source));
}

/** Saved runs point at an id, so other bars may not take it over. */
async function checkIdIsFree({ name, source }: Archive, dataset: Dataset): Promise<void> {
  const hash = await knownHashOf(dataset.id);
  if (hash === undefined || hash === dataset.hash) return;
  const remedy = isPublished(dataset)
    ? 'Delete that dataset first.'
    : `The published archive is ${archiveUrl(SOURCES[source])}`;
  throw new Error(`${name} holds other data for "${dataset.name}" than this site already has. ${remedy}`);
}

/** One reading of some benchmarks' archives. It stores nothing. */
export class ArchiveJob {
  constructor(
    private readonly archives: Archive[],
    private readonly files: File[],
    private readonly onProgress: (progress: Progress) => void,
  ) {}

  async datasets(): Promise<{ datasets: Dataset[]; warnings: string[] }> {
    const converted = await this.#convert();
    return { datasets: converted.flatMap(({ datasets }) => datasets), warnings: warningsOf(converted) };
  }

  async preview(): Promise<Preview> {
    const nothing = { files: [], faults: [], faultCount: 0, warnings: [] };
    try {
      const converted = await this.#convert();
      const archives = converted.map(({ source, datasets }) => ({
        source,
        datasets: datasets.map(({ id, name, first, last, symbols, news, recordings = [] }) => ({
          id,
          name,
          first,
          last,
          symbols: symbols.length,
          newsItems: news.length,
          runs: recordings.length,
        })),
      }));
      return { ...nothing, archives, warnings: warningsOf(converted) };
    } catch (error) {
      return { ...nothing, error: messageOf(error) };
    }
  }

  async #convert(): Promise<Converted[]> {
    const { archives, files } = this;
    if (new Set(archives.map(({ source }) => source)).size < files.length) {
      const [{ name, source }] = archives;
      throw new Error(
        `${name} is ${SOURCES[source].name}'s archive. Import it alone, or with other benchmarks' archives only.`,
      );
    }
    const { convertArchive } = await import('./convert');
    const converted: Converted[] = [];
    for (const [index, archive] of archives.entries()) {
      archive.onProgress = (part) =>
        this.onProgress({ stage: 'Reading', fraction: (index + part) / archives.length });
      const datasets = await convertArchive(archive);
      for (const dataset of datasets) await checkIdIsFree(archive, dataset);
      converted.push({ source: archive.source, datasets });
    }
    return converted;
  }
}

async function archiveIn(file: File): Promise<Archive | undefined> {
  if (file.size > MOST_ZIP_BYTES || (await file.slice(0, 2).text()) !== 'PK') return undefined;
  return openArchive(file.name, new Uint8Array(await file.arrayBuffer()));
}

/** Undefined unless a benchmark's archive is among the files. */
export async function archiveJobOf(
  files: File[],
  onProgress: (progress: Progress) => void,
): Promise<ArchiveJob | undefined> {
  const archives: Archive[] = [];
  for (const file of files) {
    // The importer of CSV files explains one that cannot be read.
    const archive = await archiveIn(file).catch(() => undefined);
    if (archive) archives.push(archive);
  }
  return archives.length > 0 ? new ArchiveJob(archives, files, onProgress) : undefined;
}
