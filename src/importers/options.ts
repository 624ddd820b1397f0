import { VENUE_IDS } from '../market/hours';
import { DAY_MS, MINUTE_MS } from '../market/time';
import { parseOrThrow, z } from '../schema';
import { ROLES } from './roles';

const UNITS: Record<string, number> = {
  s: 1000,
  m: MINUTE_MS,
  h: 60 * MINUTE_MS,
  d: DAY_MS,
  w: 7 * DAY_MS,
  M: 30 * DAY_MS,
};

/** The length of a bar written as "15m", "1d" or "1M". */
export function intervalMs(interval: string): number {
  return Number.parseInt(interval, 10) * UNITS[interval.slice(-1)];
}

function isZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en-US', { timeZone }));
  } catch {
    return false;
  }
}

const fileChoices = z.strictObject({
  symbol: z.string().trim().min(1).max(40).optional(),
  /** What each column holds, from the left; null ignores one. */
  columns: z.array(z.enum(ROLES).nullable()).optional(),
  /** Shares in one unit of the volume column. */
  volumeLot: z.number().positive().optional(),
});

const optionsSchema = z.strictObject({
  name: z.string().trim().min(1).max(100).optional(),
  /** A dataset's id. The files hold news alone, which goes into a copy of it. */
  addTo: z.string().optional(),
  venue: z.enum(VENUE_IDS).default('us-stocks'),
  /** Of times that state none. */
  timeZone: z.string().refine(isZone, 'give a zone such as America/New_York').default('UTC'),
  /** These two answer for files that do not settle the matter themselves. */
  dateOrder: z.enum(['day-first', 'month-first', 'year-first']).optional(),
  decimalMark: z.enum(['.', ',']).optional(),
  interval: z
    .string()
    .regex(/^[1-9]\d{0,3}[smhdwM]$/, 'give an interval such as 15m, 1h, 1d, 1w or 1M')
    .optional(),
  /** Which day of its period dates a bar of several days. */
  stampedAt: z.enum(['start', 'end']).optional(),
  barsPerDay: z.number().positive().max(86_400).optional(),
  daysPerYear: z.number().min(1).max(366).optional(),
  /** Whether listed splits are checked against the prices. */
  splits: z.enum(['detect', 'apply', 'ignore']).default('detect'),
  skipBadRows: z.boolean().default(false),
  /** By file name; an entry of a zip is "archive.zip/entry.csv". */
  files: z.record(z.string(), fileChoices).default({}),
});

export type ImportOptions = z.input<typeof optionsSchema>;
export type Choices = z.infer<typeof optionsSchema>;
export type FileChoices = z.infer<typeof fileChoices>;
export type DateOrder = NonNullable<Choices['dateOrder']>;
export type DecimalMark = NonNullable<Choices['decimalMark']>;

export function checkOptions(options: unknown): Choices {
  return parseOrThrow(optionsSchema, options, 'Bad import options');
}
