import { archiveUrl, SOURCES, type SourceId } from '../../benchmarks/sources';
import type { Dataset } from '../../market/dataset';
import { convertAiTrader } from './ai-trader/convert';
import type { Archive } from './archive';
import { convertInvestorBench } from './investorbench/convert';
import { PUBLISHED_HASHES } from './published';
import { convertStockBench } from './stockbench/convert';

const CONVERTERS: Record<SourceId, (archive: Archive) => Dataset[] | Promise<Dataset[]>> = {
  stockbench: convertStockBench,
  'ai-trader': convertAiTrader,
  investorbench: convertInvestorBench,
};

export function isPublished({ id, hash }: Dataset): boolean {
  return PUBLISHED_HASHES[id] === hash;
}

export function unpublishedNote(source: SourceId): string {
  return `This data differs from that of ${archiveUrl(SOURCES[source])}, so it may not give the published figures.`;
}

export async function convertArchive(archive: Archive): Promise<Dataset[]> {
  return (await CONVERTERS[archive.source](archive)).map((dataset) =>
    isPublished(dataset)
      ? dataset
      : { ...dataset, notes: [unpublishedNote(archive.source), ...dataset.notes] },
  );
}
