import type { Bar, CorporateAction } from '../../../market/dataset';
import { DAY_MS } from '../../../market/time';
import { z } from '../../../schema';
import type { Archive } from '../archive';

/** Enough for a trailing year's yield on the first day. */
const DIVIDEND_HISTORY_MS = 400 * DAY_MS;
const RANGE_SLACK = 0.02;

const dividendsSchema = z.array(
  z.object({ ex_dividend_date: z.iso.date(), cash_amount: z.number().nonnegative() }),
);

const snapshotSchema = z.object({
  market_cap: z.number(),
  dividend_yield: z.number(),
  quarterly_dividend: z.number(),
  week_52_high: z.number(),
  week_52_low: z.number(),
});

export function readDividends(archive: Archive, symbol: string, bars: Bar[]): CorporateAction[] {
  const byDate = new Map<number, number>();
  for (const one of archive.json(
    `storage/cache/corporate_actions/${symbol}.dividends.json`,
    dividendsSchema,
  )) {
    const time = Date.parse(one.ex_dividend_date);
    if (time >= bars[0].time - DIVIDEND_HISTORY_MS && time <= bars[bars.length - 1].time)
      byDate.set(time, (byDate.get(time) ?? 0) + one.cash_amount);
  }
  return [...byDate]
    .map(([time, dividend]) => ({ time, split: 1, dividend }))
    .sort((a, b) => a.time - b.time);
}

/**
 * The indicators are a later snapshot, filed under every date. Its yield gives away the price that it was taken
 * at, and so the share count, which alone says nothing of the future. A stock with no dividend has none.
 */
export function readShareCount(archive: Archive, symbol: string): number | undefined {
  const counts = archive
    .list(`storage/cache/stock_indicators/${symbol}_`)
    .flatMap((path) => {
      const snapshot = archive.json(path, snapshotSchema);
      // The yield is in hundredths of a percent.
      const price = (4 * snapshot.quarterly_dividend) / (snapshot.dividend_yield / 10_000);
      const isSound =
        price > 0 &&
        snapshot.market_cap > 0 &&
        price >= snapshot.week_52_low * (1 - RANGE_SLACK) &&
        price <= snapshot.week_52_high * (1 + RANGE_SLACK);
      return isSound ? [snapshot.market_cap / price] : [];
    })
    .sort((a, b) => a - b);
  if (counts.length === 0) return undefined;
  return Math.round((counts[(counts.length - 1) >> 1] + counts[counts.length >> 1]) / 2);
}
