import { VENUES } from '../exchange/venue';
import type { CellReader } from './cell-reader';
import { currencyOf } from './numbers';
import { type ListedAction, readActionCells } from './read-actions';
import { BadRow } from './report';
import { placesOf, type Role } from './roles';
import type { Row } from './rows';
import { Sheet } from './sheet';
import type { Stamp } from './stamps';
import type { Table } from './table';

const PRICES = ['open', 'high', 'low', 'close'] as const;
/** Other ways to write a venue's currency than its own sign and code. */
const ALIASES: Record<string, string[]> = { USD: ['US$', 'USDT', 'USDC'], CNY: ['CN¥', 'RMB', '元'] };

/** The columns of one symbol, where several stand side by side; else all of them. */
interface Block {
  ticker?: string;
  at: Record<Role, number>;
}

function blocksOf({ columns, tickers }: Table): Block[] {
  if (!tickers) return [{ at: placesOf(columns) }];
  return [...new Set(tickers.filter((ticker, column) => ticker && columns[column]))].map((ticker) => ({
    ticker,
    at: placesOf(columns.map((role, column) => (tickers[column] === ticker ? role : null))),
  }));
}

/** Open, high, low and close; undefined for a row with no prices at all. */
function readPrices(reader: CellReader, { cells, line }: Row, at: Block['at']): number[] | undefined {
  const close = reader.number(cells[at.close < 0 ? at.adjClose : at.close], 'close');
  const open = at.open < 0 ? Number.NaN : reader.number(cells[at.open], 'open');
  const high = at.high < 0 ? Math.max(open, close) : reader.number(cells[at.high], 'high');
  const low = at.low < 0 ? Math.min(open, close) : reader.number(cells[at.low], 'low');
  const prices = [open, high, low, close];
  if (low > 0 && open >= low && close >= low && open <= high && close <= high) return prices;

  if (prices.every(Number.isNaN)) return undefined;
  const spent = prices.findIndex((price) => price <= 0);
  if (spent >= 0) {
    const fix =
      reader.table.layout.name === 'AkShare'
        ? 'Export them without forward adjustment.'
        : 'Correct or remove the row.';
    throw new BadRow(`the ${PRICES[spent]} is ${prices[spent]}, but prices must be positive.`, fix);
  }
  if (high < low)
    throw new BadRow(`the high, ${high}, is below the low, ${low}.`, 'Correct or remove the row.');
  // Known to an agent as the quote, the close would give away where the range ended, so the range goes too.
  if (!Number.isNaN(close) && (at.open < 0 || prices.slice(0, 3).every(Number.isNaN)))
    return [Number.NaN, Number.NaN, Number.NaN, close];
  const blank = Number.isNaN(close) ? 3 : prices.findIndex(Number.isNaN);
  if (blank >= 0) throw new BadRow(`the ${PRICES[blank]} is missing.`, 'Fill it in or remove the row.');
  reader.report.warn('Widened the high or low to take in an open or close outside them', reader.place(line));
  return [open, Math.max(...prices), Math.min(...prices), close];
}

function remarkOnColumns({ table, report, at }: CellReader, lot: number): void {
  const { name } = table.file;
  if (lot !== 1 && at.volume >= 0) report.warn(`Multiplied volume by ${lot}, since it counts lots`, name);
  if (/tick/i.test(table.header[at.volume] ?? ''))
    report.note('Volume counts price changes (ticks), not quantities traded.');
  if (at.close < 0)
    report.note('The adjusted close stands in for the close, so prices are not those quoted at the time.');
  if (table.layout.assumed)
    report.warn(`With no header, took the columns to be ${table.columns.filter(Boolean).join(', ')}`, name);
}

function remarkOnCurrencies({ choices, report }: CellReader, marks: Set<string | undefined>): void {
  const { currency, sign } = VENUES[choices.venue];
  for (const mark of marks)
    if (mark && ![currency, sign, ...(ALIASES[currency] ?? [])].includes(mark))
      report.note(
        `Prices marked ${mark} are taken as they stand, not converted, and are shown as ${currency}.`,
      );
}

/** `symbol` is for a file that names none. Splits and dividends in its columns are added to `actions`. */
export function readBars(reader: CellReader, symbol: string, actions: ListedAction[]): Sheet[] {
  const { table, report, choices } = reader;
  const { name } = table.file;
  const lot = choices.files[name]?.volumeLot ?? table.layout.volumeLot ?? 1;
  const blocks = blocksOf(table);
  const sheets = new Map<string, Sheet>();
  const currencies = new Set<string | undefined>();
  remarkOnColumns(reader, lot);

  const readBlock = (row: Row, stamp: Stamp, { ticker, at }: Block): boolean => {
    const { cells, line } = row;
    const prices = readPrices(reader, row, at);
    const own = ticker ?? (at.symbol < 0 ? symbol : reader.symbol(cells));
    const action =
      at.split >= 0 || at.dividend >= 0
        ? readActionCells(reader, cells[at.split], cells[at.dividend])
        : undefined;
    if (action) actions.push({ ...action, stamp, symbol: own, place: reader.place(line), from: 'bar' });
    if (!prices) return false;
    const volume = at.volume < 0 ? 0 : reader.number(cells[at.volume], 'volume');
    if (volume < 0)
      throw new BadRow(`the volume is ${volume}, but cannot be negative.`, 'Correct or remove the row.');
    if (Number.isNaN(volume)) report.warn('Took a missing volume as zero', reader.place(line));
    const adjClose =
      at.adjClose < 0 || at.close < 0 ? Number.NaN : reader.number(cells[at.adjClose], 'adjusted close');
    const preClose = at.preClose < 0 ? Number.NaN : reader.number(cells[at.preClose], 'previous close');
    const shares = lot === 1 ? volume : Number((volume * lot).toPrecision(15));

    let sheet = sheets.get(own);
    if (!sheet) {
      sheet = new Sheet(name, own, table.layout);
      sheets.set(own, sheet);
    }
    sheet.add([
      line,
      stamp.wall,
      stamp.offset,
      prices[0],
      prices[1],
      prices[2],
      prices[3],
      shares || 0,
      adjClose,
      preClose,
    ]);
    currencies.add(currencyOf(cells[at.close < 0 ? at.adjClose : at.close]));
    if (stamp.form === 'date') sheet.bareDates++;
    sheet.hasEpochs ||= stamp.form === 'epoch';
    return true;
  };

  reader.eachRow((row) => {
    const stamp = reader.stamp(row.cells);
    let priced = false;
    for (const block of blocks) priced = readBlock(row, stamp, block) || priced;
    if (!priced) report.warn('Dropped rows whose prices are blank or null', reader.place(row.line));
  });
  for (const { ticker } of blocks)
    if (ticker && !sheets.has(ticker)) report.warn('Left out symbols with no prices', ticker);
  remarkOnCurrencies(reader, currencies);
  return [...sheets.values()];
}
