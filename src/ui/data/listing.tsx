import { ChevronLeft, ChevronRight } from 'lucide-react';
import type { JSX, ReactNode } from 'react';
import { quantityText } from '../../text';

/** A column whose title is in brackets has it read out but not shown. */
export function Listing({
  columns,
  className = '',
  children,
}: {
  columns: string[];
  className?: string;
  children: ReactNode;
}): JSX.Element {
  return (
    <table className={`table ruled data-table ${className}`}>
      <thead>
        <tr>
          {columns.map((title) => (
            <th key={title}>
              {title.startsWith('(') ? <span className="visually-hidden">{title.slice(1, -1)}</span> : title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}

export function Empty({ children }: { children: ReactNode }): JSX.Element {
  return <p className="muted data-empty">{children}</p>;
}

export function LinkButton({ onClick, children }: { onClick(): void; children: ReactNode }): JSX.Element {
  return (
    <button type="button" className="link-button" onClick={onClick}>
      {children}
    </button>
  );
}

interface PagerProps {
  page: number;
  size: number;
  count: number;
  onTurn(page: number): void;
}

export function Pager({ page, size, count, onTurn }: PagerProps): JSX.Element | null {
  if (count <= size) return null;
  const last = Math.min((page + 1) * size, count);
  return (
    <div className="row data-pager small">
      <span className="muted">
        {quantityText(page * size + 1)} to {quantityText(last)} of {quantityText(count)}
      </span>
      <button
        type="button"
        className="icon-button"
        aria-label="Earlier"
        disabled={page === 0}
        onClick={() => onTurn(page - 1)}
      >
        <ChevronLeft size={15} />
      </button>
      <button
        type="button"
        className="icon-button"
        aria-label="Later"
        disabled={last === count}
        onClick={() => onTurn(page + 1)}
      >
        <ChevronRight size={15} />
      </button>
    </div>
  );
}
