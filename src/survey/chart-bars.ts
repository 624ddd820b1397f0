import { type Bar, barAt, type Dataset, findSeries } from '../market/dataset';
import { countBefore, DAY_MS } from '../market/time';

/** One symbol over whole UTC dates. */
export interface ChartRequest {
  symbol: string;
  start: string;
  end: string;
}

export interface ChartBars {
  candles: Bar[];
  /** The bars in the span, and how many were merged into each candle. */
  bars: number;
  barsPerCandle: number;
}

export const MOST_CANDLES = 2000;

/** Merges neighbouring bars until a chart can draw them at once. No high, low or volume is lost. */
export function chartBarsOf(dataset: Dataset, { symbol, start, end }: ChartRequest): ChartBars {
  const series = findSeries(dataset, symbol);
  const from = countBefore(series.time, Date.parse(start));
  const to = Math.max(from, countBefore(series.time, Date.parse(end) + DAY_MS));
  const barsPerCandle = Math.max(1, Math.ceil((to - from) / MOST_CANDLES));
  const candles: Bar[] = [];
  for (let first = from; first < to; first += barsPerCandle) {
    const candle = barAt(series, first);
    for (let i = first + 1; i < Math.min(first + barsPerCandle, to); i++) {
      candle.high = Math.max(candle.high, series.high[i]);
      candle.low = Math.min(candle.low, series.low[i]);
      candle.close = series.close[i];
      candle.volume += series.volume[i];
    }
    candles.push(candle);
  }
  return { candles, bars: to - from, barsPerCandle };
}
