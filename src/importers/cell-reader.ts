import { settleDateOrder, settleDecimalMark } from './conventions';
import { isMissing, isNumber, readNumber } from './numbers';
import type { Choices, DateOrder, DecimalMark } from './options';
import { BadRow, quoted, type Report, rowName } from './report';
import { placesOf, type Role } from './roles';
import type { Row } from './rows';
import { anyStamp, readStamp, type Stamp } from './stamps';
import { rowsOf, type Table } from './table';

const LONGEST_SYMBOL = 40;
/** What a spreadsheet adds to a bare date. */
const MIDNIGHT = /[T ](0?0:00(:00)?|12:00(:00)? AM)$/i;
const TOTAL = /^((grand )?totals?|sum|average|mean):?$/i;

/** Reads one file's cells by that file's conventions. What it cannot read, it throws as a `BadRow`. */
export class CellReader {
  readonly at: Record<Role, number>;
  /** Each is settled when the first cell needs it. */
  dateOrder?: DateOrder;
  decimalMark?: DecimalMark;
  readonly #order = (): DateOrder => {
    this.dateOrder ??= settleDateOrder(this.table, this.choices, this.report);
    return this.dateOrder;
  };
  readonly #mark = (): DecimalMark => {
    this.decimalMark ??= settleDecimalMark(this.table, this.choices, this.report);
    return this.decimalMark;
  };
  readonly #clockDigits: number;

  constructor(
    readonly table: Table,
    readonly choices: Choices,
    readonly report: Report,
    private readonly onRead: (bytes: number) => void,
  ) {
    this.at = placesOf(table.columns);
    // A spreadsheet strips the zeros from 000500, which must not become five o'clock.
    const hasSeconds =
      table.layout.name === 'Stooq bulk' ||
      table.sample.some(({ cells }) => cells[this.at.clock]?.length > 4);
    this.#clockDigits = hasSeconds ? 6 : 4;
  }

  place(line: number): string {
    return rowName(this.table.file.name, line);
  }

  /** Calls `read` for each row of data, and reports those that it cannot read. */
  eachRow(read: (row: Row) => void): void {
    const { header, columns } = this.table;
    const width = Math.max(header.findLastIndex(Boolean), columns.findLastIndex(Boolean)) + 1;
    const widest = header.some(Boolean) ? width : header.length;
    for (const row of rowsOf(this.table, this.onRead)) {
      try {
        // An unquoted 1,234.50 moves every later cell along.
        if (row.cells.length > widest && row.cells.slice(widest).some(Boolean))
          throw new BadRow(
            `it has ${row.cells.findLastIndex(Boolean) + 1} cells where there are ${widest} columns.`,
            `Put quotation marks round any value with ${quoted(this.table.delimiter)} in it.`,
          );
        read(row);
      } catch (error) {
        if (!(error instanceof BadRow)) throw error;
        if (this.#isRemark(row.cells))
          this.report.warn('Left out lines of text among the data', this.place(row.line));
        else this.report.fault(this.place(row.line), error.cause, error.fix);
      }
    }
  }

  tryStamp(cells: string[]): Stamp | undefined {
    return readStamp(this.#stampText(cells), this.#order);
  }

  stamp(cells: string[]): Stamp {
    const stamp = this.tryStamp(cells);
    if (stamp) return stamp;
    const date = cells[this.at.time] ?? '';
    const text = this.#stampText(cells);
    if (date === '') throw new BadRow('it has no date.', 'Give it one, such as 2024-01-31.');
    if (/^[\d.,]+e\+\d+$/i.test(date))
      throw new BadRow(`the time ${quoted(date)} was rounded by a spreadsheet.`, 'Import the original file.');
    const order = this.dateOrder && anyStamp(text) ? ` in this file's ${this.dateOrder} order` : '';
    throw new BadRow(`${quoted(text)} is not a date${order}.`, 'Write it as 2024-01-31 or 2024-01-31 09:30.');
  }

  /** When a news item was last edited; undefined if the row does not say. */
  updated(cells: string[]): Stamp | undefined {
    const cell = cells[this.at.updated];
    if (isMissing(cell) || cell === 'NaT') return undefined;
    const stamp = readStamp(cell, this.#order);
    if (stamp) return stamp;
    throw new BadRow(
      `the time of its last edit, ${quoted(cell)}, is not a date.`,
      'Write it as 2024-01-31 09:30.',
    );
  }

  /** NaN where the cell is blank or says that it has no value. */
  number(cell: string | undefined, what: string): number {
    if (!cell) return Number.NaN;
    const value = readNumber(cell, this.#mark, what === 'volume');
    if (!Number.isNaN(value) || isMissing(cell)) return value;
    const example = this.decimalMark === ',' ? '1234,5' : '1234.5';
    throw new BadRow(
      `the ${what} ${quoted(cell)} is not a number as this file writes them.`,
      `Write it like ${example}.`,
    );
  }

  symbol(cells: string[]): string {
    const cell = cells[this.at.symbol] ?? '';
    const symbol = /[^ -~]/.test(cell) ? cell.normalize('NFKC').replaceAll('\0', '') : cell;
    if (/\p{Cc}/u.test(symbol))
      throw new BadRow(
        `the symbol ${quoted(JSON.stringify(symbol).slice(1, -1))} has a control character.`,
        'Retype it.',
      );
    if (!symbol) throw new BadRow('it has no symbol.', 'Fill in the symbol on every row.');
    if (symbol.length > LONGEST_SYMBOL)
      throw new BadRow(`the symbol ${quoted(symbol)} is over ${LONGEST_SYMBOL} characters.`, 'Shorten it.');
    return symbol;
  }

  #stampText(cells: string[]): string {
    const date = cells[this.at.time] ?? '';
    const clock = this.at.clock < 0 ? '' : cells[this.at.clock];
    if (!clock) return date;
    return `${date.replace(MIDNIGHT, '')} ${/^\d+$/.test(clock) ? clock.padStart(this.#clockDigits, '0') : clock}`;
  }

  /** A repeated header, a comment, a row of units or a footer: nothing that was meant as data. */
  #isRemark(cells: string[]): boolean {
    const { header } = this.table;
    if (header.some(Boolean) && header.every((name, at) => name === (cells[at] ?? '').replace('\ufeff', '')))
      return true;
    const filled = cells.filter(Boolean);
    if (/^#(?![A-Z/\d]+[!?]?$|#+$)/.test(filled[0])) return true;
    if (filled.length === 1 && !/[\p{L}\d]/u.test(filled[0])) return true;
    if (this.at.headline >= 0) return false;
    if (TOTAL.test(filled[0]) || !filled.some((cell) => /\d/.test(cell))) return true;
    return filled.length === 1 && /^\D/.test(filled[0]) && !isNumber(filled[0]) && !anyStamp(filled[0]);
  }
}
