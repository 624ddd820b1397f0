import type { Series } from '../market/dataset';
import { type Report, someOf } from './report';

/**
 * Gives an open, high and low to bars that have only a close. An agent sees each bar's open, so a close may
 * stand in for it only if every bar is like that: the whole step then takes place at the close.
 */
export function fillOpens(all: Series[], report: Report): void {
  const lacking = all.filter(({ open }) => open.some(Number.isNaN));
  if (lacking.length === 0) return;
  const atClose = all.every(({ open }) => open.every(Number.isNaN));
  for (const { time, open, high, low, close, actions } of lacking) {
    const byTime = new Map(actions.map((action) => [action.time, action]));
    for (let bar = 0; bar < time.length; bar++) {
      if (!Number.isNaN(open[bar])) continue;
      const { split = 1, dividend = 0 } = byTime.get(time[bar]) ?? {};
      open[bar] = atClose || bar === 0 ? close[bar] : close[bar - 1] / split - dividend;
      high[bar] = Math.max(open[bar], close[bar]);
      low[bar] = Math.min(open[bar], close[bar]);
    }
  }
  report.note(
    atClose
      ? 'There are closes but no opens, so open, high and low all equal the close: agents see it and trade at it.'
      : `Bars of ${someOf(lacking.map(({ symbol }) => symbol))} with only a close open at the close before, so that no agent sees a close early. That quote is stale, and a first bar opens at its own close.`,
  );
}
