import type { CandlestickData, SeriesMarker, Time, UTCTimestamp } from 'lightweight-charts';
import type { Side } from '../../../exchange/orders';
import type { Series } from '../../../market/dataset';
import { countBefore } from '../../../market/time';
import type { RunEvent } from '../../../run/events';
import { priceText } from '../../../text';
import { chartTime } from '../../shared/chart-options';
import { sizeText } from '../../shared/format';
import type { Palette } from '../../shared/palette';
import type { Caption } from './step-band';

export type Candle = CandlestickData<UTCTimestamp> & { volume: number };

/** The product of the splits after `from`, up to and including `to`. */
export function splitsBetween(series: Series, from: number, to: number): number {
  return series.actions.reduce(
    (ratio, { time, split }) => (time > from && time <= to ? ratio * split : ratio),
    1,
  );
}

/** The bars from `from` to `to`, restated for the splits up to `asOf`, so that none looks like a crash. */
export function candlesBetween(series: Series, from: number, to: number, asOf = to): Candle[] {
  const candles: Candle[] = [];
  for (let i = countBefore(series.time, from); series.time[i] <= to; i++) {
    const split = splitsBetween(series, series.time[i], asOf);
    candles.push({
      time: chartTime(series.time[i]),
      open: series.open[i] / split,
      high: series.high[i] / split,
      low: series.low[i] / split,
      close: series.close[i] / split,
      volume: series.volume[i] * split,
    });
  }
  return candles;
}

/** Ordinary dividends would crowd a long run with labels. */
const LARGE_DIVIDEND = 0.02;

type Marked = Extract<RunEvent, { position: number } | { type: 'outage' }>;

const OUTAGE_NAMES = { halt: 'Halted', maintenance: 'Maintenance' };

/** The events that leave a mark on a symbol's candles. */
export function markedEvents(events: RunEvent[], symbol: string): Marked[] {
  return events.filter(
    (event): event is Marked =>
      ('position' in event || event.type === 'outage') && (event.symbol ?? symbol) === symbol,
  );
}

export function markersOf(
  events: Marked[],
  series: Series,
  times: number[],
  colours: Palette,
): SeriesMarker<Time>[] {
  return events.map((event): SeriesMarker<Time> => {
    const time = chartTime(times[event.step]);
    if (event.type === 'fill') {
      const text = event.via === 'liquidation' ? 'Liquidated' : undefined;
      return event.side === 'buy'
        ? { time, text, position: 'belowBar', shape: 'arrowUp', color: colours.accent }
        : { time, text, position: 'aboveBar', shape: 'arrowDown', color: colours.warn };
    }
    const note = { time, position: 'aboveBar', shape: 'circle', size: 0.6, color: colours.violet } as const;
    if (event.type === 'outage') return { ...note, shape: 'square' };
    if (event.type === 'delisting') return { ...note, text: 'Delisted' };
    if (event.type === 'split') return { ...note, text: `Split ${event.ratio}:1` };
    const large = event.perShare > LARGE_DIVIDEND * series.open[countBefore(series.time, times[event.step])];
    return { ...note, text: large ? `Dividend ${priceText(event.perShare)}` : undefined };
  });
}

/** What one step's markers stand for. Written at every bar, it would crowd the candles. */
export function captionsOf(events: Marked[]): Caption[] {
  const traded = (side: Side, verb: string, colour: Caption['colour']): Caption[] => {
    const total = events.reduce(
      (sum, event) => sum + (event.type === 'fill' && event.side === side ? event.quantity : 0),
      0,
    );
    return total > 0 ? [{ text: `${verb} ${sizeText(total)}`, colour }] : [];
  };
  const notes = events.flatMap((event): Caption[] => {
    if (event.type === 'outage') return [{ text: OUTAGE_NAMES[event.kind], colour: 'violet' }];
    return event.type === 'dividend'
      ? [{ text: `Dividend ${priceText(event.perShare)}`, colour: 'violet' }]
      : [];
  });
  return [...notes, ...traded('sell', 'Sell', 'warn'), ...traded('buy', 'Buy', 'accent')];
}
