import type { SourceId } from '../../benchmarks/sources';
import { assembleDataset, type Dataset, type DatasetInfo, type NamedWindow } from '../../market/dataset';
import { DAY_MS, isoDate } from '../../market/time';
import { z } from '../../schema';
import { creditOf } from './credit';

export type Description = Pick<DatasetInfo, 'id' | 'name' | 'venue' | 'calendar' | 'notes' | 'windows'>;
type Contents = Pick<Dataset, 'series' | 'index'> & Partial<Pick<Dataset, 'news'>>;

export const TRADING_DAYS = { barMs: DAY_MS, barsPerDay: 1, barsPerYear: 252 };
export const EVERY_DAY = { barMs: DAY_MS, barsPerDay: 1, barsPerYear: 365 };

export const price = z.number().positive();

export function paperWindow(start: string, end: string): NamedWindow {
  return { id: 'paper', name: 'As in the paper', start, end };
}

export function benchmarkDataset(
  source: SourceId,
  description: Description,
  { series, news, ...extras }: Contents,
): Dataset {
  const info: DatasetInfo = {
    ...description,
    ...creditOf(source),
    origin: 'real',
    symbols: series.map(({ symbol }) => symbol),
    first: isoDate(Math.min(...series.map(({ time }) => time[0]))),
    last: isoDate(Math.max(...series.map(({ time }) => time[time.length - 1]))),
    notes: [...description.notes, 'A model that was trained after these dates may remember them.'],
  };
  return assembleDataset(info, series, news, extras);
}
