import type { Ticker } from '../../market/ticker';
import { DAY_MS, isoDate } from '../../market/time';
import { cents, tidy } from '../common';

const YEAR_MS = 365 * DAY_MS;
/** Ex-dates wander, so a plain 365 days would now and then catch three or five quarterly payments. */
const DRIFT_MS = 15 * DAY_MS;

/** Only what can be known at this open. Each figure that cannot is named, with the reason. */
export function fundamentalsOf(ticker: Ticker, now: number) {
  const { price, sharesOutstanding } = ticker;
  const bars = ticker.barsBetween(now - YEAR_MS);
  const dividends = ticker.dividendsSince(-Infinity);
  const latest = dividends.at(-1)?.time ?? now;
  const lastYear = dividends.filter(
    ({ time }) => time > latest - YEAR_MS + DRIFT_MS && latest > now - YEAR_MS - DRIFT_MS,
  );
  const spansAYear = bars.length < ticker.closedBars || lastYear.length < dividends.length;
  const paid = lastYear.reduce((sum, { amount }) => sum + amount, 0);
  const leftOut = [
    'pe_ratio: no earnings are on record as of this date',
    !sharesOutstanding && 'market_cap: no share count is on record',
    !spansAYear && 'dividend_yield_percent: under a year of dividends is on record',
  ];
  return {
    market_cap: sharesOutstanding && Number((sharesOutstanding * price).toPrecision(3)),
    dividend_yield_percent: spansAYear ? cents((100 * paid) / price) : undefined,
    last_dividend: lastYear.at(-1)?.amount,
    price_range: {
      high: tidy(bars.reduce((high, bar) => Math.max(high, bar.high), price)),
      low: tidy(bars.reduce((low, bar) => Math.min(low, bar.low), price)),
      since: isoDate(bars[0]?.time ?? now),
      weeks: Math.round((now - (bars[0]?.time ?? now)) / (7 * DAY_MS)),
    },
    left_out: leftOut.filter(Boolean),
  };
}
