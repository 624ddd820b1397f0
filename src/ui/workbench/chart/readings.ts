// The chart's figures at one step, in words.
import type { Series } from '../../../market/dataset';
import { barTexts, returnText } from '../../shared/format';
import { candlesBetween } from './chart-data';
import { CURVES, type Curves } from './run-chart';

/** As it is drawn, restated for the splits up to `to`. */
export function candleTexts(series: Series | undefined, time: number, to: number): string[] {
  if (!series) return [];
  const [candle] = candlesBetween(series, time, time, to);
  return [series.symbol, ...(candle ? barTexts(candle) : ['no bar'])];
}

export function returnTexts(curves: Curves, step: number, start: number): string[] {
  return CURVES.toReversed()
    .filter(({ column }) => step < curves[column].length)
    .map(({ column, name }) => `${name} ${returnText(curves[column][step] / start - 1)}`);
}
