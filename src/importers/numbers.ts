import type { DecimalMark } from './options';

const WHOLE = /^\d+$/;
const PLAIN = /^\d+\.\d+$/;
const MISSING = /^(|null|nan|none|nil|na|n\/a|#n\/a|<na>|n\/d|\\n|[-–—]+|\.)$/i;
const CURRENCY = /[A-Z]{0,2}\p{Sc}|^[A-Z]{3,4}|[A-Z]{3,4}$|元$|zł$|kr\.?$/gu;
const PARTS = /^([-+]?)\s*([\d.,][\d.,'’\s]*?)\s*(e[-+]?\d+)?\s*([kmbt万亿]?)$/i;
const POWERS: Record<string, number> = { '': 0, k: 3, m: 6, b: 9, t: 12, 万: 4, 亿: 8 };
/** Groups of two are Indian. */
const WRITTEN: Record<DecimalMark, RegExp> = {
  '.': /^(\d*|[1-9]\d{0,2}(?:[,'’\s]\d{2,3})*[,'’\s]\d{3})(?:\.(\d*))?$/,
  ',': /^(\d*|[1-9]\d{0,2}(?:[.'’\s]\d{3})+)(?:,(\d*))?$/,
};

export function isMissing(cell: string | undefined): boolean {
  return cell === undefined || MISSING.test(cell);
}

/** The currency sign or code in a cell that is a number. */
export function currencyOf(cell: string): string | undefined {
  return /[^\d.,]/.test(cell) ? cell.normalize('NFKC').match(CURRENCY)?.[0] : undefined;
}

function valueWith(cell: string, mark: DecimalMark, scaled: boolean): number {
  const text = cell
    .normalize('NFKC')
    .replace(/^'/, '')
    .replace(CURRENCY, '')
    .trim()
    .replace('−', '-')
    .replace(/^\((.*)\)$/, '-$1');
  const [, sign, digits = '', exponent = 'e0', unit] = PARTS.exec(text) ?? [];
  const [, whole, fraction = ''] = WRITTEN[mark].exec(digits) ?? [];
  if (!/\d/.test(digits) || whole === undefined || (unit && !scaled)) return Number.NaN;
  // Scaling in the text keeps 32.94M exact.
  const power = Number(exponent.slice(1)) + POWERS[unit.toLowerCase()];
  const value = Number(`${sign}0${whole.replace(/\D/g, '')}.${fraction}e${power}`);
  return Number.isFinite(value) ? value : Number.NaN;
}

/** The only decimal mark with which the cell is a number; 'either' if the two give different numbers. */
export function markShown(cell: string): DecimalMark | 'either' | undefined {
  if (!/[.,]/.test(cell)) return undefined;
  const [point, comma] = (['.', ','] as const).map(
    (mark) => !Number.isNaN(valueWith(cell.replace(/%$/, ''), mark, true)),
  );
  if (point && comma) return 'either';
  return point ? '.' : comma ? ',' : undefined;
}

export function isNumber(cell: string): boolean {
  return markShown(cell) !== undefined || !Number.isNaN(valueWith(cell, '.', true));
}

/** NaN if unreadable. `mark` is asked only when it matters; `scaled` allows 1.5K and 2M. */
export function readNumber(cell: string, mark: () => DecimalMark, scaled = false): number {
  if (cell.length < 30 && (WHOLE.test(cell) || (PLAIN.test(cell) && mark() === '.'))) return Number(cell);
  return valueWith(cell, /\d[.,]|[.,]\d/.test(cell) ? mark() : '.', scaled);
}
