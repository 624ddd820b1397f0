import type { TextFile } from './encoding';
import { columnsOf, keyOf, namesDate, rolesNamed } from './headers';
import { headerless, type Layout, layoutOf, WIDE, YFINANCE } from './layouts';
import { isMissing, isNumber } from './numbers';
import { type Columns, kindOf } from './roles';
import { batchesOf, type Row } from './rows';
import { anyStamp } from './stamps';

const DELIMITERS = [',', '\t', ';', '|', ' '];
const HEAD_BYTES = 1 << 18;
const SEARCHED_ROWS = 60;
const SAMPLED_ROWS = 30;

/** Where the data lies in a file, and what its columns seem to hold. */
export interface Table {
  file: TextFile;
  delimiter: string;
  layout: Layout;
  /** Blank where the file has none. */
  header: string[];
  columns: Columns;
  /** In a file with symbols side by side, the symbol of each column. */
  tickers?: string[];
  /** The first rows of data. */
  sample: Row[];
}

type Shape = Omit<Table, 'file' | 'delimiter'>;

const cellsOf = (rows: Row[]): string[][] => rows.map(({ cells }) => cells);

/** yfinance writes a row of fields and a row of tickers, in either order, then a row that names the dates. */
function stacked(rows: Row[], at: number): Shape | undefined {
  const pair = cellsOf(rows.slice(Math.max(0, at - 1), at + 2));
  const tickers = pair.find(
    (cells) => cells !== rows[at].cells && cells.some((cell) => keyOf(cell) === 'ticker'),
  );
  const header = rows[at].cells;
  const time = header.findIndex((cell) => keyOf(cell) === 'price');
  if (!tickers || time < 0 || keyOf(tickers[time] ?? '') !== 'ticker') return undefined;
  const sample = rows
    .slice(at + 1, at + SAMPLED_ROWS)
    .filter(({ cells }) => !['ticker', 'date', 'datetime'].includes(keyOf(cells[time] ?? '')));
  const columns = header.map((name, column) => (column === time ? 'time' : columnsOf([name], [], '')[0]));
  return {
    layout: YFINANCE,
    header,
    columns,
    tickers: tickers.map((cell, column) => (column === time || !header[column] ? '' : cell)),
    sample,
  };
}

/** C, V and LOW are tickers too, so a few short names of fields do not rule it out. */
function looksLikeTickers(names: string[]): boolean {
  return (
    names.every((name) => /^[A-Z\d^][A-Z\d.=/_-]*$/.test(name)) &&
    rolesNamed(names.filter((name) => name.length > 3)) === 0 &&
    rolesNamed(names) <= names.length / 2
  );
}

function headed(rows: Row[], at: number, fileName: string): Shape {
  const header = rows[at].cells;
  const sample = rows.slice(at + 1, at + SAMPLED_ROWS);
  const columns = columnsOf(header, cellsOf(sample), fileName);
  const shape = { layout: layoutOf(header), header, columns, sample };
  const others = [...header.keys()].filter(
    (column) => header[column] && !['time', 'clock'].includes(columns[column] ?? ''),
  );
  const areNumbers = sample.every(({ cells }) =>
    others.every((column) => isMissing(cells[column]) || isNumber(cells[column])),
  );
  const areTickers = looksLikeTickers(others.map((column) => header[column]));
  if (!columns.includes('time') || !areNumbers || !areTickers || others.length === 0) return shape;
  const closes = columns.map((role, column) => (others.includes(column) ? 'close' : role));
  if (others.length === 1) return { ...shape, columns: closes };
  return {
    ...shape,
    layout: WIDE,
    columns: closes,
    tickers: header.map((name, column) => (others.includes(column) ? name : '')),
  };
}

const isUsable = ({ columns }: Shape): boolean => columns.includes('time') && Boolean(kindOf(columns));

/** A title such as "Stock,Price" names columns too. The header is then a later row that names the dates. */
function belowTitle(rows: Row[], at: number, fileName: string): Shape | undefined {
  const title = rows[at].cells;
  const isDated = namesDate(title);
  for (let next = at + 1; next < rows.length; next++) {
    const { cells } = rows[next];
    if (cells.some((cell) => anyStamp(cell))) {
      // Past the first row of data, a header is only a repeat.
      if (isDated || cells.some(isNumber)) return undefined;
    } else if (namesDate(cells) && (!isDated || rolesNamed(cells) >= rolesNamed(title))) {
      const shape = headed(rows, next, fileName);
      if (isUsable(shape)) return shape;
    }
  }
  return undefined;
}

/** With a score, since each delimiter gives its own reading of the file. */
function shapeOf(rows: Row[], fileName: string): [Shape, number] | undefined {
  const named = rows.map(({ cells }) =>
    cells.some((cell) => isNumber(cell) || anyStamp(cell))
      ? Math.floor(rolesNamed(cells) / 2)
      : rolesNamed(cells),
  );
  const most = Math.max(0, ...named);
  if (most >= 2) {
    const at = named.indexOf(most);
    const shape = stacked(rows, at) ?? belowTitle(rows, at, fileName) ?? headed(rows, at, fileName);
    return [shape, most + (isUsable(shape) ? 100 : 10)];
  }
  // No header that is known, so the data starts at the first dated row of full width.
  const width = (row: Row): number => row.cells.filter(Boolean).length;
  const dated = rows.filter((row) => width(row) > 1 && row.cells.some((cell) => anyStamp(cell)));
  if (dated.length === 0) return undefined;
  const usual = dated[dated.length >> 1];
  const at = rows.indexOf(dated.find((row) => row.cells.length === usual.cells.length) ?? usual);
  if (at > 0 && width(rows[at - 1]) >= Math.max(2, width(usual) - 1))
    return [headed(rows, at - 1, fileName), 50];
  const known = headerless(usual.cells);
  const header = usual.cells.map(() => '');
  const shape = known ?? { layout: { name: 'No header' }, columns: [] };
  const columns = header.map((_, column) => shape.columns[column] ?? null);
  return [
    { layout: shape.layout, columns, header, sample: rows.slice(at, at + SAMPLED_ROWS) },
    known ? 60 : 1,
  ];
}

/** A name is often the company's, the same on every row, and then the file's name is the better symbol. */
function withoutSoleName(table: Table): Table {
  const { file, delimiter, header, columns, sample } = table;
  const [symbol, time] = [columns.indexOf('symbol'), columns.indexOf('time')];
  const name = sample[0]?.cells[symbol] ?? '';
  if (keyOf(header[symbol] ?? '') !== 'name' || !/[a-z\s]/.test(name)) return table;
  for (const { rows } of batchesOf(file, delimiter))
    for (const { cells, line } of rows)
      if (line > sample[0].line && cells[symbol] && cells[symbol] !== name && anyStamp(cells[time]))
        return table;
  return { ...table, columns: columns.with(symbol, null) };
}

/** Undefined if the file has nothing like a table. */
export function findTable(file: TextFile): Table | undefined {
  const head = { ...file, bytes: file.bytes.subarray(0, HEAD_BYTES) };
  let best: [Table, number] | undefined;
  for (const delimiter of DELIMITERS) {
    // Spaces also part the words of a title, so they are the last resort.
    if (best && (best[1] > 103 || delimiter === ' ')) break;
    const [batch] = batchesOf(head, delimiter);
    const whole = batch?.rows.slice(0, head.bytes.length < file.bytes.length ? -1 : undefined) ?? [];
    const found = shapeOf(whole.slice(0, SEARCHED_ROWS), file.name);
    if (found && found[1] > (best?.[1] ?? (delimiter === ' ' ? 59 : 0)))
      best = [{ ...found[0], file, delimiter }, found[1]];
  }
  return best && withoutSoleName(best[0]);
}

export function* rowsOf(
  { file, delimiter, sample }: Table,
  onRead?: (bytes: number) => void,
): Generator<Row> {
  if (sample.length === 0) return;
  for (const { rows, read } of batchesOf(file, delimiter, sample[0].line)) {
    yield* rows;
    onRead?.(read);
  }
}
