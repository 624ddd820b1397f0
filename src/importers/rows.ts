import Papa from 'papaparse';
import { piecesOf, type TextFile } from './encoding';
import { rowName } from './report';

/** No row is longer, unless an open quotation mark has swallowed those after it. */
const LONGEST_ROW = 2_000_000;

export interface Row {
  cells: string[];
  /** As an editor numbers it. */
  line: number;
}

export interface Batch {
  rows: Row[];
  /** Bytes read so far. */
  read: number;
}

function breaksIn(cells: string[]): number {
  return cells.reduce((sum, cell) => (cell.includes('\n') ? sum + cell.split('\n').length - 1 : sum), 0);
}

/** A spreadsheet keeps a code's leading zeros by writing ="000001". */
function bare(cell: string): string {
  const text = cell.trim();
  return text[0] === '=' && /^="[^"]*"$/.test(text) ? text.slice(2, -1) : text;
}

/** The rows that are not blank, from `firstLine` on. With no `firstLine`, broken quoting is let pass. */
export function* batchesOf(file: TextFile, delimiter: string, firstLine?: number): Generator<Batch> {
  const paddedQuote = new RegExp(`([${delimiter}]) +"(?!")`, 'g');
  const unclosed = (at: number): Error =>
    new Error(
      `${rowName(file.name, at)}: a quotation mark is not closed where its cell ends, or the row never ends. Inside a quoted cell, write the mark twice.`,
    );
  let rest = '';
  let line = 1;
  for (const [piece, read] of piecesOf(file)) {
    const hasQuotes = rest.includes('"') || piece.includes('"');
    const text = hasQuotes ? (rest + piece).replace(paddedQuote, '$1"') : rest + piece;
    const isLast = read === file.bytes.length;
    const parser = new Papa.Parser({ delimiter, newline: '\n' });
    // A last line with no ending is given one, so that every row ends alike. Some DOS tools end on Ctrl-Z.
    const parsed: Papa.ParseResult<string[]> = parser.parse(
      isLast ? `${text.replaceAll('\x1a', '')}\n` : text,
      0,
      !isLast,
    );
    const broken = new Set(parsed.errors.map(({ row }) => row));
    const rows: Row[] = [];
    parsed.data.forEach((raw, index) => {
      if (line >= (firstLine ?? 1)) {
        if (firstLine !== undefined && broken.has(index)) throw unclosed(line);
        const cells = raw.map(bare);
        if (cells.some(Boolean)) rows.push({ cells, line });
      }
      line += hasQuotes ? 1 + breaksIn(raw) : 1;
    });
    rest = text.slice(parsed.meta.cursor);
    if (!isLast && rest.length > LONGEST_ROW) throw unclosed(line);
    yield { rows, read };
  }
}
