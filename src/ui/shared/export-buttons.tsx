import type { JSX, RefObject } from 'react';
import { type Cell, saveCsv, savePng } from './save';
import { reportFailure } from './view';

export function PngButton({
  title,
  host,
}: {
  title: string;
  host: RefObject<HTMLElement | null>;
}): JSX.Element {
  return (
    <button
      type="button"
      className="text-button small"
      aria-label={`Save as PNG: ${title}`}
      onClick={() => host.current && reportFailure(savePng(title, host.current))}
    >
      PNG
    </button>
  );
}

export function CsvButton({ title, rows }: { title: string; rows(): Cell[][] }): JSX.Element {
  return (
    <button
      type="button"
      className="text-button small"
      aria-label={`Save as CSV: ${title}`}
      onClick={() => reportFailure(saveCsv(title, rows()))}
    >
      CSV
    </button>
  );
}
