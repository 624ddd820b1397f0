import type { MarketView } from '../market/feed';
import { fromWallTime, tradingDay } from '../market/hours';
import type { Ticker } from '../market/ticker';
import { DAY_MS } from '../market/time';
import { cleanPrice, roundMoney } from './money';
import type { Side } from './orders';
import type { Terms } from './terms';

/** The day's lowest and highest allowed price. */
export interface Band {
  lower: number;
  upper: number;
}

const CHINEXT_WIDENED = Date.UTC(2020, 7, 24);

/** An A-share's board shows in its code. */
function limitByBoard(symbol: string, time: number): number {
  const code = /(?<!\d)\d{6}(?!\d)/.exec(symbol)?.[0] ?? '';
  if (/^68[89]/.test(code)) return 0.2;
  if (/^30/.test(code)) return time >= CHINEXT_WIDENED ? 0.2 : 0.1;
  return /^(4|8|92)/.test(code) ? 0.3 : 0.1;
}

/** Undefined where there is no limit, or no earlier day to measure it from. */
export function bandOf(
  { time, calendar: { barMs } }: MarketView,
  ticker: Ticker,
  { rules, venue }: Terms,
): Band | undefined {
  if (rules.priceLimit === null || barMs > DAY_MS) return undefined;
  const midnight =
    barMs === DAY_MS ? time : fromWallTime(tradingDay(time, barMs, venue.zone) * DAY_MS, venue.zone);
  const close = ticker.closeBefore(midnight);
  if (Number.isNaN(close)) return undefined;
  const limit = rules.priceLimit === 'by-board' ? limitByBoard(ticker.symbol, time) : rules.priceLimit;
  const tick = venue.tickAt(close);
  const onTick = (price: number): number => cleanPrice(roundMoney(cleanPrice(price) / tick) * tick);
  return { lower: onTick(close * (1 - limit)), upper: onTick(close * (1 + limit)) };
}

/** At the upper limit nobody sells, and at the lower nobody buys. */
export function isLocked(band: Band | undefined, side: Side, quote: number): boolean {
  return band !== undefined && (side === 'buy' ? quote >= band.upper : quote <= band.lower);
}
