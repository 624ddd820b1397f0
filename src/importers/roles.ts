/** What a column can hold, as the dialog names it. */
export const ROLE_NAMES = {
  time: 'Date',
  clock: 'Time of day',
  symbol: 'Symbol',
  open: 'Open',
  high: 'High',
  low: 'Low',
  close: 'Close',
  adjClose: 'Adjusted close',
  preClose: 'Previous close, ex rights',
  volume: 'Volume',
  dividend: 'Dividend',
  split: 'Split',
  action: 'Kind of action',
  amount: 'Amount of action',
  headline: 'Headline',
  summary: 'Summary',
  updated: 'Time of last edit',
} as const;

export type Role = keyof typeof ROLE_NAMES;
export const ROLES = Object.keys(ROLE_NAMES) as Role[];

/** A role for each column, from the left. */
export type Columns = (Role | null)[];

export type FileKind = 'prices' | 'news' | 'actions';

export function kindOf(columns: Columns): FileKind | undefined {
  const has = (...roles: Role[]): boolean => roles.some((role) => columns.includes(role));
  if (has('headline')) return 'news';
  if (has('close', 'adjClose')) return 'prices';
  if (has('open', 'high', 'low')) return undefined;
  return has('dividend', 'split') || (has('action') && has('amount')) ? 'actions' : undefined;
}

/** Where each role stands; -1 if nowhere. */
export function placesOf(columns: Columns): Record<Role, number> {
  return Object.fromEntries(ROLES.map((role) => [role, columns.indexOf(role)])) as Record<Role, number>;
}
