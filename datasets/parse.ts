import Papa from 'papaparse';
import { actionsFromAdjustedClose } from '../src/market/corporate-actions';
import { assembleDataset, type Bar, type Dataset, type DatasetInfo, seriesOf } from '../src/market/dataset';

type Row = Record<'date' | 'open' | 'high' | 'low' | 'close' | 'adjclose' | 'volume', string> & {
  ticker?: string;
};

const VOLUME_RESTATED_BY: Record<string, number> = { GOOG: 1.998 };

/** The index file has single-precision noise (1438.359985); some stock prices are finer than a cent. */
const PRICE_PLACES: Record<string, number> = { sp500: 2, 'us-tech': 4 };

/** Reads a built-in file, which is committed exactly as its package ships it. */
export function parseBuiltIn(info: DatasetInfo, csv: string): Dataset {
  const quoted = (text: string): number => Number(Number(text).toFixed(PRICE_PLACES[info.id]));
  const transformHeader = (name: string): string => name.toLowerCase().replace(' ', '');
  const { data } = Papa.parse<Row>(csv, { header: true, skipEmptyLines: true, transformHeader });
  const series = info.symbols.map((symbol) => {
    const rows = data.filter((row) => row.date && (row.ticker ?? symbol) === symbol);
    if (rows.at(-1)?.date !== info.last)
      throw new Error(`The file of "${info.name}" is incomplete. Reload the page.`);
    const bars = rows.map(
      (row): Bar => ({
        time: Date.parse(row.date),
        open: quoted(row.open),
        high: quoted(row.high),
        low: quoted(row.low),
        close: quoted(row.close),
        volume: Math.round(Number(row.volume) / (VOLUME_RESTATED_BY[symbol] ?? 1)),
      }),
    );
    const factors = rows.map((row) => Number(row.adjclose) / Number(row.close));
    return seriesOf(symbol, bars, actionsFromAdjustedClose(bars, factors));
  });
  return assembleDataset(info, series);
}
