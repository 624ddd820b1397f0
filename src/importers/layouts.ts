import type { VenueId } from '../market/hours';
import { isClock, keyOf } from './headers';
import { isMissing, isNumber } from './numbers';
import type { DateOrder, DecimalMark } from './options';
import type { Columns } from './roles';
import { anyStamp } from './stamps';

/** An exporter's way of writing a file, and what follows from it that the cells do not say. */
export interface Layout {
  name: string;
  venue?: VenueId;
  /** These two only where the exporter never writes the other way. */
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  volumeLot?: number;
  /** It restates prices for dividends by default, and lists the dividends too. */
  restatesPrices?: boolean;
  /** It dates a week by the Sunday before, where pandas takes the Sunday after. */
  startsOnSunday?: boolean;
  /** Nothing but their order says what the columns are. */
  assumed?: boolean;
}

export const YFINANCE: Layout = { name: 'yfinance' };
export const WIDE: Layout = { name: 'A column of closes for each symbol' };

/** Each with the headers that give it away. */
const SIGNED: [string, Layout][] = [
  ['tscode vol', { name: 'Tushare', venue: 'cn-a-shares', volumeLot: 100 }],
  ['日期 开盘 收盘 成交量', { name: 'AkShare', venue: 'cn-a-shares', volumeLot: 100 }],
  ['date closelast', { name: 'Nasdaq.com', dateOrder: 'month-first' }],
  ['price open change', { name: 'Investing.com', startsOnSunday: true }],
  ['ticker per date', { name: 'Stooq bulk' }],
  ['data otwarcie zamkniecie', { name: 'Stooq' }],
  ['date tickvol spread', { name: 'MetaTrader 5', startsOnSunday: true, decimalMark: '.' }],
  ['unix date symbol', { name: 'CryptoDataDownload', venue: 'crypto-spot' }],
  ['opentime closetime takerbuyvolume', { name: 'Binance futures', venue: 'crypto-margin' }],
  ['date close adjclose', { name: 'Yahoo' }],
  ['close dividends stocksplits', { name: 'yfinance history', restatesPrices: true }],
];

export function layoutOf(header: string[]): Layout {
  const keys = new Set(header.map(keyOf));
  const signed = SIGNED.find(([signs]) => signs.split(' ').every((sign) => keys.has(sign)));
  if (signed) return signed[1];
  return { name: header.slice(0, 5).join() === 'time,open,high,low,close' ? 'TradingView' : 'Named columns' };
}

/** The columns of a file with no header, from its first row; undefined unless that is a date and numbers. */
export function headerless(row: string[]): { columns: Columns; layout: Layout } | undefined {
  const cells = row.slice(0, row.findLastIndex(Boolean) + 1);
  const start = cells.findIndex(Boolean);
  const lead: Columns = Array(start).fill(null);
  if (!anyStamp(cells[start])) lead.push(isNumber(cells[start]) ? null : 'symbol');
  const stamp = anyStamp(cells[lead.length]);
  lead.push('time');
  if (isClock(cells[lead.length] ?? '')) lead.push('clock');
  const rest = cells.slice(lead.length);
  if (!stamp || !rest.some(isNumber) || !rest.every((cell) => isNumber(cell) || isMissing(cell)))
    return undefined;
  const prices: Columns =
    rest.length === 1 ? ['close'] : rest.length < 4 ? [] : ['open', 'high', 'low', 'close', 'volume'];
  const columns = [...lead, ...rest.map((_, at) => prices[at] ?? null)];
  if (stamp.form === 'epoch' && rest.length === 11)
    return { columns, layout: { name: 'Binance', venue: 'crypto-spot' } };
  if (lead.includes('clock') && rest.length === 5)
    return { columns, layout: { name: 'MetaTrader 4', startsOnSunday: true } };
  return { columns, layout: { name: 'No header', assumed: true } };
}
