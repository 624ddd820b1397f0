import type { Dataset } from '../../../market/dataset';
import type { LedgerLine } from '../../../market/recording';
import { z } from '../../../schema';
import type { Archive } from '../archive';
import { labelSchema, latestAt, startOf } from './labels';
import type { Market } from './markets';

const lineSchema = z.object({
  date: labelSchema,
  id: z.int(),
  this_action: z
    .object({
      action: z.enum(['buy', 'sell', 'buy_crypto', 'sell_crypto', 'no_trade']),
      symbol: z.string(),
      amount: z.number().nonnegative(),
    })
    .optional(),
  positions: z.object({ CASH: z.number() }).catchall(z.number()),
});

type Trade = NonNullable<LedgerLine['trade']>;

/** A line of the ledger, placed on its bar and in the tree of restarts. */
export interface Entry {
  line: number;
  id: number;
  /** Its trading date. */
  date: string;
  /** -Infinity for an opening line from before the first bar. */
  time: number;
  cash: number;
  holdings: Record<string, number>;
  /** What was asked for. The ledger rounds a coin's holding, so `trade` may differ a little. */
  order?: { side: Trade['side']; symbol: string; amount: number };
  trade?: Trade;
  /** The line that it went on from. */
  parent?: Entry;
  /** Whether the last line descends from it. */
  survives: boolean;
}

/** The ledger states no prices, so a trade is read from what changed. A string says why it cannot be. */
function tradeOf({ order, cash, holdings }: Entry, parent: Entry): Trade | string | undefined {
  const changeOf = (symbol: string): number =>
    Number(((holdings[symbol] ?? 0) - (parent.holdings[symbol] ?? 0)).toFixed(8));
  const changed = Object.keys({ ...parent.holdings, ...holdings }).filter((symbol) => changeOf(symbol) !== 0);
  const paid = parent.cash - cash;
  if (changed.length === 0 && Math.abs(paid) < 1e-6) return undefined;
  if (!order || changed.join() !== order.symbol)
    return 'changes the account in a way that its action does not';
  const { side, symbol } = order;
  const quantity = changeOf(symbol) * (side === 'buy' ? 1 : -1);
  const price = Number((paid / changeOf(symbol)).toPrecision(12));
  return quantity > 0 && price > 0 ? { side, symbol, quantity, price } : `is no ${side} of ${symbol}`;
}

/** Every line, the opening one first. */
export function readLedger(archive: Archive, path: string, market: Market, prices: Dataset): Entry[] {
  const entries: Entry[] = [];
  const latestById = new Map<number, Entry>();
  for (const { line, id, date, this_action: action, positions } of archive.jsonLines(path, lineSchema)) {
    const fault = (problem: string): Error => archive.fault(`${path}, line ${line},`, problem);
    const { CASH: cash, ...held } = positions;
    const entry: Entry = {
      line,
      id,
      date: date.slice(0, 10),
      time: prices.times[latestAt(prices.times, startOf(market, date))] ?? -Infinity,
      cash,
      holdings: Object.fromEntries(Object.entries(held).filter(([, quantity]) => quantity !== 0)),
      parent: latestById.get(id - 1),
      survives: false,
    };
    if (action && action.action !== 'no_trade') {
      const { symbol, amount } = action;
      entry.order = { side: action.action.startsWith('buy') ? 'buy' : 'sell', symbol, amount };
    }
    const unpriced = Object.keys(entry.holdings).find((symbol) => !prices.symbols.includes(symbol));
    if (unpriced) throw fault(`holds ${unpriced}, which has no prices`);

    const previous = entries.at(-1);
    if (previous) {
      if (!entry.parent) throw fault(`has the id ${id}, but no earlier line has ${id - 1}`);
      if (entry.time < Math.max(previous.time, prices.times[0]))
        throw fault('is dated before the line above it, or before the first bar');
      const trade = tradeOf(entry, entry.parent);
      if (typeof trade === 'string') throw fault(trade);
      entry.trade = trade;
    } else if (cash <= 0 || Object.keys(entry.holdings).length > 0) {
      throw fault('does not open the account with cash alone');
    }
    entries.push(entry);
    latestById.set(id, entry);
  }
  if (entries.length < 2) throw archive.fault(path, 'records no step');
  for (let entry = entries.at(-1); entry; entry = entry.parent) entry.survives = true;
  return entries;
}

export function ledgerLineOf({ time, survives, trade, cash, holdings }: Entry): LedgerLine {
  if (!survives) return { time, abandoned: { cash, holdings } };
  return trade ? { time, trade } : { time };
}
