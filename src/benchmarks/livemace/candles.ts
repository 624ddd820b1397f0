import type { Desk } from '../../agents/agent';
import { lowerCase } from '../../agents/order-format';
import { answer, defineTool, invalid, refusal, type Tool } from '../../agents/tools/tool';
import type { Bar } from '../../market/dataset';
import { fromWallTime, localStamp, wallTime } from '../../market/hours';
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../market/time';
import { z } from '../../schema';
import { intervalText, messageOf } from '../../text';
import { findTicker, tidy } from '../common';
import { marketArgument, symbolArgument, unknownSymbol } from './arguments';
import type { Files } from './files';

const MODES = {
  '5m': { barMs: 5 * MINUTE_MS, days: 3 },
  '1h': { barMs: HOUR_MS, days: 14 },
  '1d': { barMs: DAY_MS, days: 180 },
};
const PREVIEW_CHARACTERS = 200;
const MOST_CANDLE_FILES = 120;

/** The last may be a part of its hour or day. */
function joined(bars: Bar[], barMs: number, slotOf: (time: number) => number): Bar[] {
  const candles = new Map<number, Bar>();
  for (const bar of bars) {
    const slot = slotOf(bar.time);
    const open = candles.get(slot);
    if (!open) candles.set(slot, { ...bar, time: barMs >= DAY_MS ? slot * barMs : bar.time });
    else
      Object.assign(open, {
        high: Math.max(open.high, bar.high),
        low: Math.min(open.low, bar.low),
        close: bar.close,
        volume: open.volume + bar.volume,
      });
  }
  return [...candles.values()];
}

/** A time without a zone is the venue's. NaN if it is no time. */
function timeOf(text: string, { broker, market }: Desk): number {
  const [, day, clock = '00:00', offset] =
    /^(\d{4}-\d\d-\d\d)(?:[ T](\d\d:\d\d)[:.\d]*(Z|[+-]\d\d:\d\d)?)?$/.exec(text.trim()) ?? [];
  const time = Date.parse(`${day}T${clock}${offset ?? 'Z'}`);
  return offset || Number.isNaN(time) || market.calendar.barMs >= DAY_MS
    ? time
    : fromWallTime(time, broker.terms.venue.zone);
}

export function candleTool(files: Files): Tool {
  const shape = {
    symbol: symbolArgument,
    market: marketArgument,
    mode: z
      .preprocess(lowerCase, z.enum(['5m', '1h', '1d']).nullish())
      .describe('5m for 3 days, 1h for 14 days (the default), or 1d for 180 days'),
    end_time: z.string().nullish().describe('YYYY-MM-DD HH:MM. By default now'),
  };
  const about =
    "Saves a symbol's closed candles to a JSON file, oldest first, for a script to read. Gives the file's path and a preview.";
  return defineTool('get_kline_history', about, shape, ({ symbol, mode, end_time }, desk) => {
    const ticker = findTicker(desk, symbol);
    if (!ticker) return unknownSymbol(symbol);
    const { time: now, calendar } = desk.market;
    const { zone } = desk.broker.terms.venue;
    const end = Math.min(end_time ? timeOf(end_time, desk) : now, now);
    if (Number.isNaN(end)) return invalid(`"${end_time}" is not a time of the form YYYY-MM-DD HH:MM.`);
    const wanted = MODES[mode ?? '1h'];
    const barMs = Math.max(wanted.barMs, calendar.barMs);
    const bars = ticker.barsBetween(end - wanted.days * DAY_MS, end);
    const slotOf = (time: number): number => Math.floor(wallTime(time, calendar.barMs, zone) / barMs);
    const candles = (barMs > calendar.barMs ? joined(bars, barMs, slotOf) : bars).map(
      ({ time, open, high, low, close, volume }) => ({
        time: localStamp(time, barMs, zone),
        ...{ open: tidy(open), high: tidy(high), low: tidy(low), close: tidy(close), volume: tidy(volume) },
      }),
    );
    const path = `klines/${ticker.symbol}_${mode ?? '1h'}.json`;
    const text = JSON.stringify(candles);
    try {
      files.makeRoomIn('klines/', MOST_CANDLE_FILES);
      files.write(path, text);
    } catch (error) {
      return refusal(messageOf(error));
    }
    const notes = [
      candles.length === 0 && `${ticker.symbol} has no closed candle in that span.`,
      barMs > wanted.barMs && `This market has no candles shorter than ${intervalText(barMs)}.`,
      slotOf(end) === slotOf(bars.at(-1)?.time ?? Number.NaN) &&
        barMs > calendar.barMs &&
        'The last candle is still forming.',
    ];
    return answer({
      file_path: path,
      candles: candles.length,
      interval: intervalText(barMs),
      note: notes.filter(Boolean).join(' ') || undefined,
      preview: text.slice(0, PREVIEW_CHARACTERS),
    });
  });
}
