// Hands files to the user.
import { pngOf } from './png';

export function saveFile(blob: Blob, name: string, extension: string): void {
  const link = document.createElement('a');
  const safe = name
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 80);
  link.href = URL.createObjectURL(blob);
  link.download = `${safe || 'tapebench'}.${extension}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export type Cell = string | number | null | undefined;

/** Text that a spreadsheet would run as a formula gets a leading apostrophe. The mark in front says UTF-8. */
export async function saveCsv(name: string, rows: Cell[][]): Promise<void> {
  const { default: Papa } = await import('papaparse');
  const text = Papa.unparse(rows, { escapeFormulae: /^\s*[=+\-@]|^[\t\r]/ });
  saveFile(new Blob(['\ufeff', text], { type: 'text/csv' }), name, 'csv');
}

export async function savePng(title: string, host: HTMLElement): Promise<void> {
  saveFile(await pngOf(title, host), title, 'png');
}
