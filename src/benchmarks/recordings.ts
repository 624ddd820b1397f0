import type { DatasetInfo } from '../market/dataset';
import { BENCHMARK_IDS, type BenchmarkId } from '../run/spec';

export interface ListedRecording {
  id: string;
  benchmark: BenchmarkId;
  model: string;
}

const PREFIX = 'recorded-';

/** Short, in English, and with a published figure to compare. */
export const FIRST_RECORDING = `${PREFIX}ai-trader-crypto-deepseek-chat-v3-1`;

export function isRecordingId(id: unknown): boolean {
  return typeof id === 'string' && id.startsWith(PREFIX);
}

/** A benchmark's recordings come with the dataset that has its id. */
export function recordingsIn(datasets: DatasetInfo[]): ListedRecording[] {
  return BENCHMARK_IDS.flatMap((benchmark) =>
    (datasets.find(({ id }) => id === benchmark)?.recorded ?? []).map((model) => ({
      id: `${PREFIX}${benchmark}-${model.toLowerCase().replace(/\W/g, '-')}`,
      benchmark,
      model,
    })),
  );
}
