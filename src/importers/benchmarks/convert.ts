import type { SourceId } from '../../benchmarks/sources';
import type { Dataset } from '../../market/dataset';
import { convertAiTrader } from './ai-trader/convert';
import type { Archive } from './archive';
import { convertInvestorBench } from './investorbench/convert';
import { isPublished, unpublishedNote } from './published';
import { convertStockBench } from './stockbench/convert';

const CONVERTERS: Record<SourceId, (archive: Archive) => Dataset[] | Promise<Dataset[]>> = {
  stockbench: convertStockBench,
  'ai-trader': convertAiTrader,
  investorbench: convertInvestorBench,
};

export async function convertArchive(archive: Archive): Promise<Dataset[]> {
  return (await CONVERTERS[archive.source](archive)).map((dataset) =>
    isPublished(dataset)
      ? dataset
      : { ...dataset, notes: [unpublishedNote(archive.source), ...dataset.notes] },
  );
}
