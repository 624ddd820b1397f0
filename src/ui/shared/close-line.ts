import { type IChartApi, type ISeriesApi, LineSeries, type UTCTimestamp } from 'lightweight-charts';
import { PRICE_FORMAT } from './chart-options';
import type { Palette } from './palette';
import { setLine } from './set-line';

interface Candle {
  time: UTCTimestamp;
  high: number;
  low: number;
  close: number;
}

export function addCloseLine(chart: IChartApi, colours: Palette): ISeriesApi<'Line'> {
  const unmarked = { priceLineVisible: false, lastValueVisible: false };
  return chart.addSeries(LineSeries, {
    ...unmarked,
    color: colours.up,
    lineWidth: 2,
    priceFormat: PRICE_FORMAT,
  });
}

/** Data with closes alone makes flat candles that can hardly be seen, so a line joins them. */
export function joinFlatCandles(line: ISeriesApi<'Line'>, candles: Candle[]): void {
  const flat = candles.every(({ high, low }) => high === low);
  setLine(line, flat ? candles.map(({ time, close }) => ({ time, value: close })) : []);
}
