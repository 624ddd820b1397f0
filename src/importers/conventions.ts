import { markShown } from './numbers';
import type { Choices, DateOrder, DecimalMark } from './options';
import { Question, quoted, type Report, rowName } from './report';
import type { Role } from './roles';
import { placeYear } from './short-years';
import { orderShown } from './stamps';
import { rowsOf, type Table } from './table';

/** Enough clear cells that one mistyped cell cannot decide for the file. */
const ENOUGH = 25;
const PRICES: (Role | null)[] = [
  'open',
  'high',
  'low',
  'close',
  'adjClose',
  'preClose',
  'dividend',
  'split',
  'amount',
];

interface Evidence<T> {
  shown?: T;
  /** The first cell that reads both ways. */
  doubt?: { cell: string; place: string };
}

/** Reads as far into the file as it takes to see which way the cells of some roles are written. */
function weigh<T>(
  table: Table,
  roles: (Role | null)[],
  shows: (cell: string) => T | 'either' | undefined,
): Evidence<T> {
  const columns = [...table.columns.keys()].filter((column) => roles.includes(table.columns[column]));
  if (columns.length === 0) return {};
  const votes = new Map<T, number>();
  let doubt: Evidence<T>['doubt'];
  for (const { cells, line } of rowsOf(table)) {
    for (const column of columns) {
      const vote = shows(cells[column] ?? '');
      if (vote === 'either') doubt ??= { cell: cells[column], place: rowName(table.file.name, line) };
      else if (vote !== undefined) votes.set(vote, (votes.get(vote) ?? 0) + 1);
    }
    if (Math.max(0, ...votes.values()) >= ENOUGH) break;
  }
  return { shown: [...votes].sort((a, b) => b[1] - a[1])[0]?.[0], doubt };
}

function isYearFirst(table: Table, given: DateOrder | undefined, report: Report): boolean {
  const year = placeYear(table);
  if (!year) return false;
  if (!year.shown && !given && year.doubt)
    throw new Question(
      'dateOrder',
      `${year.doubt.place}: the date ${quoted(year.doubt.cell)} is ambiguous. Its year has two digits, and nothing in the file shows whether the year, the day or the month comes first.`,
      'Set the option dateOrder to "year-first", "day-first" or "month-first", or write dates as YYYY-MM-DD.',
    );
  const isFirst = year.shown ? year.shown === 'first' : given === 'year-first';
  report.warn(
    `Read the ${isFirst ? 'first' : 'last'} two digits of each date as a year from 1960 to 2059`,
    table.file.name,
  );
  return isFirst;
}

export function settleDateOrder(table: Table, choices: Choices, report: Report): DateOrder {
  if (isYearFirst(table, choices.dateOrder ?? table.layout.dateOrder, report)) return 'year-first';
  const { shown, doubt } = weigh<DateOrder>(table, ['time', 'updated'], orderShown);
  // "Year first" was the answer for some other file.
  const chosen = choices.dateOrder === 'year-first' ? undefined : choices.dateOrder;
  const order = shown ?? chosen ?? table.layout.dateOrder;
  // With no doubt, no cell is a date either way, and each is reported by its row.
  if (order || !doubt) return order ?? 'day-first';
  throw new Question(
    'dateOrder',
    `${doubt.place}: the date ${quoted(doubt.cell)} is ambiguous. Nothing in the file shows whether the day or the month comes first.`,
    'Set the option dateOrder to "day-first" or "month-first", or write dates as YYYY-MM-DD.',
  );
}

export function settleDecimalMark(table: Table, choices: Choices, report: Report): DecimalMark {
  const prices = weigh<DecimalMark>(table, PRICES, markShown);
  if (prices.shown) return prices.shown;
  const others = weigh<DecimalMark>(table, ['volume', null], markShown);
  const mark = others.shown ?? choices.decimalMark;
  const doubt = prices.doubt ?? others.doubt;
  if (mark || !doubt) return mark ?? '.';
  // Commas between cells go with decimal points.
  if ((table.delimiter === ',' || table.layout.decimalMark === '.') && doubt.cell.includes('.')) return '.';
  if (!prices.doubt) {
    report.warn(
      'Prices are whole numbers, so the mark in a volume was read as a thousands separator',
      `${doubt.place}: ${quoted(doubt.cell)}`,
    );
    return doubt.cell.includes('.') ? ',' : '.';
  }
  throw new Question(
    'decimalMark',
    `${doubt.place}: the number ${quoted(doubt.cell)} is ambiguous. Nothing in the file shows whether its mark is a decimal mark or a thousands separator.`,
    'Set the option decimalMark to "." or ",".',
  );
}
