import { type Bar, type Series, seriesOf } from '../../../market/dataset';
import { z } from '../../../schema';
import type { Archive } from '../archive';
import { price } from '../benchmark-dataset';
import { labelSchema, startOf } from './labels';
import type { Market } from './markets';

const quoted = z.string().transform(Number).pipe(price);
const figure = z.string().transform(Number).pipe(z.number().nonnegative());
const range = { '2. high': figure.optional(), '3. low': figure.optional(), '5. volume': figure.optional() };

const stockBar = z
  .object({ ...range, '1. buy price': quoted, '4. sell price': quoted.optional() })
  .transform((row) => ({ ...row, open: row['1. buy price'], close: row['4. sell price'] }));
const indexBar = z
  .object({ ...range, '1. open': quoted, '4. close': quoted })
  .transform((row) => ({ ...row, open: row['1. open'], close: row['4. close'] }));

type Row = Omit<z.infer<typeof stockBar>, '1. buy price' | '4. sell price'>;

function seriesSchema(bar: z.ZodType<Row>) {
  const rows = z.record(labelSchema, bar).optional();
  return z
    .object({
      'Meta Data': z.object({ '2. Symbol': z.string(), '2.1. Name': z.string().optional() }),
      'Time Series (60min)': rows,
      'Time Series (Daily)': rows,
    })
    .transform((file) => ({
      symbol: file['Meta Data']['2. Symbol'],
      name: file['Meta Data']['2.1. Name'],
      rows: Object.entries(file['Time Series (60min)'] ?? file['Time Series (Daily)'] ?? {}),
    }))
    .refine(({ rows }) => rows.length > 0, 'expected a time series with some bars');
}

function barsFrom(rows: [string, Row][], timeOf: (label: string) => number, lot = 1): Bar[] {
  return rows
    .map(([label, { open, close = open, ...row }]) => ({
      time: timeOf(label),
      open,
      // A zero stands for a high or low that was never worked out.
      high: row['2. high'] || Math.max(open, close),
      low: row['3. low'] || Math.min(open, close),
      close,
      volume: (row['5. volume'] ?? 0) * lot,
    }))
    .sort((a, b) => a.time - b.time);
}

export function readPrices(archive: Archive, market: Market): Series[] {
  const path = `data/${market.prices}`;
  const bySymbol = new Map<string, Series>();
  for (const { symbol, name, rows, line } of archive.jsonLines(path, seriesSchema(stockBar))) {
    if (bySymbol.has(symbol)) throw archive.fault(`${path}, line ${line},`, `repeats ${symbol}`);
    const bars = barsFrom(rows, (label) => startOf(market, label), market.volumeLot);
    bySymbol.set(symbol, { ...seriesOf(symbol, bars), ...(name && { name }) });
  }
  if (bySymbol.size === 0) throw archive.fault(path, 'holds no prices');
  const order = new Set([...(market.leaders ?? []), ...bySymbol.keys()]);
  return [...order].flatMap((symbol) => bySymbol.get(symbol) ?? []);
}

export function readIndex(archive: Archive, market: Market): Series {
  const { rows } = archive.json(`data/${market.index.file}`, seriesSchema(indexBar));
  // A daily index closes together with the day's last hourly bar, which is labelled 15:00 in either market.
  const timeOf = (label: string): number => startOf(market, label.length > 10 ? label : `${label} 15:00:00`);
  return seriesOf(market.index.symbol, barsFrom(rows, timeOf));
}
