import type { VenueId } from '../market/hours';
import { quantityText } from '../text';
import { CellReader } from './cell-reader';
import { asText, countLines, type TextFile } from './encoding';
import type { Limits } from './limits';
import { type ListedNews, readNews } from './news';
import type { Choices, DateOrder, DecimalMark } from './options';
import { type ListedAction, readActions } from './read-actions';
import { readBars } from './read-bars';
import { quoted, type Report } from './report';
import { type Columns, type FileKind, kindOf, ROLE_NAMES } from './roles';
import type { Row } from './rows';
import type { Sheet } from './sheet';
import type { Stamp } from './stamps';
import { subjectFromName, symbolFromName } from './symbols';
import { findTable, type Table } from './table';
import type { Source } from './unpack';

const SHOWN_ROWS = 4;
/** Titles and headers do not count against the limit on rows. */
const SPARE_LINES = 10;

/** How a file was understood, for the user to check. */
export interface FilePreview {
  name: string;
  kind?: FileKind;
  layout: string;
  venue?: VenueId;
  encoding: string;
  header: string[];
  columns: Columns;
  /** Each symbol has columns of its own. */
  sideBySide: boolean;
  rows: Row[];
  /** Undefined if the file names its own symbols. */
  symbol?: string;
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  /** How the date of each of `rows` was read. */
  stamps?: (Stamp | undefined)[];
}

export interface Contents {
  sheets: Sheet[];
  actions: ListedAction[];
  news: ListedNews[];
}

function tableOf(file: TextFile, choices: Choices, report: Report): Table[] {
  const table = findTable(file);
  if (file.zipped && (!table || /(^|\/)(readme|licen[cs]e)[^/]*\.txt$/i.test(file.name))) {
    report.warn('Left out files with no table in them', file.name);
    return [];
  }
  if (!table) {
    const start = new TextDecoder(file.encoding).decode(file.bytes.subarray(0, 1000)).trim();
    if (!start) throw new Error(`${file.name} is empty.`);
    throw new Error(
      `${file.name} has no table of dates and prices: it begins ${quoted(start.split(/[\r\n]/)[0])}. Import CSV or TSV with a header such as Date,Open,High,Low,Close,Volume.`,
    );
  }
  const columns = choices.files[file.name]?.columns;
  if (!columns) return [table];
  if (columns.length > table.header.length)
    throw new Error(
      `The options name ${columns.length} columns for ${file.name}, which has ${table.header.length}.`,
    );
  return [
    {
      ...table,
      columns: table.header.map((_, at) => columns[at] ?? null),
      layout: { ...table.layout, assumed: false },
    },
  ];
}

/** Finds the table in each file, or refuses before any is parsed. */
export function openTables(sources: Source[], choices: Choices, limits: Limits, report: Report): Table[] {
  const stranger = Object.keys(choices.files).find((name) => !sources.some((source) => source.name === name));
  if (stranger !== undefined)
    throw new Error(`The options name ${quoted(stranger)}, which is not among the files.`);
  let rows = 0;
  const count = (name: string, more: number): void => {
    rows += more;
    if (rows > limits.rows)
      throw new Error(
        `${name} has too many rows: the limit for one import is ${quantityText(limits.rows)}. Import fewer symbols or a shorter period.`,
      );
  };
  return sources.flatMap((source) => {
    const file = asText(source);
    const lines = Math.max(0, countLines(file) - SPARE_LINES);
    count(file.name, lines);
    const tables = tableOf(file, choices, report);
    // With symbols side by side, a row counts once for each.
    const symbols = new Set(tables[0]?.tickers?.filter(Boolean)).size;
    if (symbols > 1)
      count(`${file.name}, with ${quantityText(symbols)} symbols to a row,`, lines * (symbols - 1));
    return tables;
  });
}

export function previewOf(
  { file, layout, header, columns, tickers, sample }: Table,
  choices: Choices,
): FilePreview {
  const kind = kindOf(columns);
  const fromName =
    kind === 'news' || kind === 'actions'
      ? subjectFromName(file.name)
      : symbolFromName(file.name).slice(0, 40);
  return {
    name: file.name,
    kind,
    layout: layout.name,
    venue: layout.venue,
    encoding: file.encoding,
    header: header.map((name, at) =>
      tickers?.[at] && tickers[at] !== name ? `${tickers[at]} ${name}` : name,
    ),
    columns,
    sideBySide: Boolean(tickers),
    rows: sample.slice(0, SHOWN_ROWS),
    symbol:
      tickers || columns.includes('symbol') ? undefined : (choices.files[file.name]?.symbol ?? fromName),
  };
}

function checkColumns({ file, header, columns, tickers, sample }: Table): void {
  const lacks = !columns.includes('time') ? 'date' : kindOf(columns) ? undefined : 'close';
  if (lacks) {
    const found = header.some(Boolean)
      ? `Its columns are ${header.filter(Boolean).slice(0, 12).map(quoted).join(', ')}`
      : 'It has no header';
    const name = lacks === 'date' ? '"Date"' : '"Close" for prices or "Headline" for news';
    throw new Error(`${file.name} has no ${lacks} column. ${found}. Name one ${name}, or say which it is.`);
  }
  const twice = tickers ? undefined : columns.find((role, at) => role && columns.indexOf(role) < at);
  if (twice)
    throw new Error(`Two columns of ${file.name} are marked "${ROLE_NAMES[twice]}". Ignore one of them.`);
  if (sample.length === 0 && kindOf(columns) === 'prices' && !file.zipped)
    throw new Error(`${file.name} has a header but no rows of data.`);
}

/** Reads every row. Each of `previews` is told the conventions that its file turns out to follow. */
export function readTables(
  tables: Table[],
  previews: FilePreview[],
  choices: Choices,
  report: Report,
  onProgress: (fraction: number) => void,
): Contents {
  const contents: Contents = { sheets: [], actions: [], news: [] };
  const total = tables.reduce((sum, { file }) => sum + file.bytes.length, 0);
  let done = 0;
  tables.forEach(checkColumns);
  tables.forEach((table, at) => {
    const preview = previews[at];
    const { kind, symbol } = preview;
    const reader = new CellReader(table, choices, report, (bytes) => onProgress((done + bytes) / total));
    if (kind === 'prices' && symbol === '')
      throw new Error(`${quoted(table.file.name)} gives no symbol. Name the file after its symbol.`);
    if (kind === 'prices')
      for (const sheet of readBars(reader, symbol ?? '', contents.actions)) contents.sheets.push(sheet);
    else if (kind === 'news') readNews(reader, symbol ?? '', contents.news);
    else readActions(reader, symbol ?? '', contents.actions);
    preview.stamps = preview.rows.map(({ cells }) => reader.tryStamp(cells));
    preview.dateOrder = reader.dateOrder;
    preview.decimalMark = reader.decimalMark;
    done += table.file.bytes.length;
  });
  return contents;
}
