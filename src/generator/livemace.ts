import { assembleDataset, type Dataset, type NamedWindow } from '../market/dataset';
import { DAY_MS, isoDate } from '../market/time';

/** In days: what its hourly candles look back over, a run of 18 rounds, and the paper's run. */
const HISTORY = 14;
const SHORT = 3;
const MONTH = 30;

/** By place, as among the paper's six coins. */
const TAGS: Record<number, string[]> = { 1: ['theme'], 2: ['theme'], 5: ['meme'] };

/** A market that never shuts, with the tags and the windows that LiveMACE needs. */
export function laidOutForLiveMace({ hash: _, times, series, news, ...info }: Dataset): Dataset {
  const dateOf = (day: number): string => isoDate(times[0] + (HISTORY + day) * DAY_MS);
  const window = (id: string, name: string, from: number, days: number): NamedWindow => ({
    id,
    name: `${name}, ${days} days`,
    start: dateOf(from),
    end: dateOf(from + days - 1),
  });
  const months = Array.from(
    { length: Math.floor((times.length / info.calendar.barsPerDay - HISTORY) / MONTH) },
    (_month, place) => window(`month-${place + 1}`, `Month ${place + 1}`, place * MONTH, MONTH),
  );
  return assembleDataset(
    { ...info, windows: [window('short', 'Short run', 0, SHORT), ...months] },
    series.map((one, place) => (TAGS[place] ? { ...one, tags: TAGS[place] } : one)),
    news,
  );
}
