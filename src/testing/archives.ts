import { strToU8, zipSync } from 'fflate';
import { parquetWriteBuffer } from 'hyparquet-writer';
import { openArchive } from '../importers/benchmarks/archive';
import { convertArchive } from '../importers/benchmarks/convert';
import { COMPANIES } from '../importers/benchmarks/stockbench/convert';

// Made-up repositories in the benchmarks' formats, as files by their path. No figure or text is real.

export const jsonLines = (lines) => `${lines.map((line) => JSON.stringify(line)).join('\n')}\n`;

/** As GitHub lays it out. A value that is not text or bytes is written as JSON; undefined leaves the file out. */
export function zipOf(files, top = 'repository-0123abc/') {
  const all = { LICENSE: 'A made-up licence.', 'main.py': 'print(1)', 'docs/table.csv': 'a,b', ...files };
  const entries = Object.entries(all)
    .filter(([, content]) => content !== undefined)
    .map(([path, content]) => [
      top + path,
      content instanceof Uint8Array
        ? content
        : strToU8(typeof content === 'string' ? content : JSON.stringify(content)),
    ]);
  return zipSync(Object.fromEntries(entries), { mtime: '2025-01-01' });
}

/** A Zstandard frame of one raw block, for Node 20 has no compressor. */
function zstdFrame(bytes) {
  const block = (bytes.length << 3) | 1;
  return Uint8Array.of(0x28, 0xb5, 0x2f, 0xfd, 0, 0, block & 255, block >> 8, 0, ...bytes);
}

export function parquetBar(date, open, volume = 1000) {
  const prices = { open, high: open + 2, low: open - 1, close: open + 1, vwap: open };
  const columns = [
    { name: 'date', type: 'INT32', converted_type: 'DATE', value: new Date(date) },
    ...Object.entries(prices).map(([name, value]) => ({ name, type: 'DOUBLE', value })),
    { name: 'volume', type: typeof volume === 'bigint' ? 'INT64' : 'DOUBLE', value: volume },
  ];
  const buffer = parquetWriteBuffer({
    columnData: columns.map(({ name, value }) => ({ name, data: [value] })),
    schema: [
      { name: 'root', num_children: columns.length },
      ...columns.map(({ value: _value, ...column }) => ({ ...column, repetition_type: 'OPTIONAL' })),
    ],
    codec: 'ZSTD',
    compressors: { ZSTD: zstdFrame },
  });
  return new Uint8Array(buffer);
}

export function stockBenchFiles() {
  const files = { 'storage/parquet/SPY/day/2025-03-03.parquet': parquetBar('2025-03-03', 500) };
  for (const symbol of Object.keys(COMPANIES)) {
    files[`storage/parquet/${symbol}/day/2025-03-04.parquet`] = parquetBar('2025-03-04', 102.5, 2000n);
    files[`storage/parquet/${symbol}/day/2025-03-03.parquet`] = parquetBar('2025-03-03', 100);
    files[`storage/parquet/${symbol}/day/2025-03-03.parquet.sha256`] = 'not read';
    files[`storage/cache/corporate_actions/${symbol}.dividends.json`] = [];
  }
  return files;
}

export function investorBenchFiles() {
  const rows = { '2020-10-01': { prices: 10, news: [] }, '2020-10-02': { prices: 11, news: [] } };
  const assets = ['msft', 'jnj', 'uvv', 'hon', 'nflx', 'btc', 'eth'];
  return Object.fromEntries(assets.map((asset) => [`data/${asset}.json`, rows]));
}

function timeSeries(symbol, labels, rowOf, name = undefined) {
  const interval = labels[0].length > 10 ? '60min' : 'Daily';
  return {
    'Meta Data': { '2. Symbol': symbol, '2.1. Name': name },
    [`Time Series (${interval})`]: Object.fromEntries(
      labels.map((label, at) => [label, rowOf(at)]).reverse(),
    ),
  };
}

/** Each symbol opens at 10, 11, 12 and so on, and closes 0.5 higher. */
function merged(symbols, labels, name = undefined) {
  const rest = (at) => ({
    '2. high': `${11 + at}`,
    '3. low': `${9 + at}`,
    '4. sell price': `${10.5 + at}`,
    '5. volume': '7',
  });
  const rowOf = (at) => ({ '1. buy price': `${10 + at}`, ...(at < labels.length - 1 && rest(at)) });
  return jsonLines(symbols.map((symbol) => timeSeries(symbol, labels, rowOf, name)));
}

function index(labels) {
  return timeSeries('INDEX', labels, (at) => ({
    '1. open': `${100 + at}`,
    '2. high': '0.0000',
    '3. low': '0.0000',
    '4. close': `${101 + at}`,
    '5. volume': '0',
  }));
}

/** Rows of [date, id, "buy 3 AAA" or null, cash, holdings], after the opening line. */
export function ledger(opened, cash, rows) {
  const lines = rows.map(([date, id, order, CASH, holdings]) => {
    const [action, amount = 0, symbol = ''] = (order ?? 'no_trade').split(' ');
    return {
      date,
      id,
      this_action: { action, symbol, amount: Number(amount) },
      positions: { ...holdings, CASH },
    };
  });
  return jsonLines([{ date: opened, id: 0, positions: { CASH: cash } }, ...lines]);
}

export function aiTraderFiles() {
  const at = (days, hours) => days.flatMap((day) => hours.map((hour) => `2025-${day} ${hour}:00`));
  const usHours = at(['10-30', '10-31', '11-03'], ['10:00', '15:00']);
  const cnDays = ['2025-10-09', '2025-10-10', '2025-10-13'];
  const cnHours = at(['10-09', '10-10'], ['10:30', '11:30', '14:00', '15:00']);
  const coinDays = ['01', '02', '03', '04', '05'].map((day) => `2025-11-${day}`);
  const shares = ['600000.SH', '688000.SH'];
  return {
    'data/merged.jsonl': merged(['AAA', 'BBB', 'CCC'], usHours),
    'data/Adaily_prices_QQQ.json': index(usHours),
    'data/A_stock/merged.jsonl': merged(shares, cnDays, '示例'),
    'data/A_stock/merged_hourly.jsonl': merged(shares, cnHours, '示例'),
    'data/A_stock/index_daily_sse_50.json': index(['2025-09-30', ...cnDays]),
    'data/crypto/crypto_merged.jsonl': merged(['ADA-USDT', 'BTC-USDT'], coinDays),
    'data/crypto/CD5_crypto_index.json': index(coinDays),
  };
}

export const MADE_UP = {
  stockbench: stockBenchFiles,
  'ai-trader': aiTraderFiles,
  investorbench: investorBenchFiles,
};

export const convertedFrom = (files) => convertArchive(openArchive('made-up.zip', zipOf(files)));
