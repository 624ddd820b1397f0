import type { JSX } from 'react';
import type { Cell } from './save';

export interface Order<Column> {
  column: Column;
  descending: boolean;
}

/** Rows with nothing in the column come last either way. */
export function sortedBy<Row>(rows: readonly Row[], cellOf: (row: Row) => Cell, descending: boolean): Row[] {
  return rows.toSorted((first, second) => {
    const [a, b] = [first, second].map((row): Cell => cellOf(row) ?? null);
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    const gap =
      typeof a === 'string' ? a.localeCompare(String(b), 'en', { numeric: true }) : Number(a) - Number(b);
    return descending ? -gap : gap;
  });
}

interface SortHeadingProps<Column> {
  column: Column;
  order: Order<Column>;
  onOrder(order: Order<Column>): void;
  /** The first press puts the highest on top. */
  highFirst?: boolean;
  className?: string;
  title?: string;
  children: string;
}

export function SortHeading<Column>(props: SortHeadingProps<Column>): JSX.Element {
  const { column, order, onOrder, highFirst = false, children, ...cell } = props;
  const active = column === order.column;
  return (
    <th {...cell} aria-sort={!active ? undefined : order.descending ? 'descending' : 'ascending'}>
      <button
        type="button"
        className="text-button"
        onClick={() => onOrder({ column, descending: active ? !order.descending : highFirst })}
      >
        {children}
        <span aria-hidden>{active && (order.descending ? ' ↓' : ' ↑')}</span>
      </button>
    </th>
  );
}
