import { costsSchema } from '../exchange/costs';
import { sideSchema } from '../exchange/orders';
import { z } from '../schema';

export const MOST_BARS = 50;

const stamp = z.union([z.iso.date(), z.iso.datetime()], {
  error: 'expected a date such as 2008-09-15, or a UTC time such as 2008-09-15T14:30:00Z',
});
const costs = z.union([z.string(), costsSchema.partial().extend({ preset: z.string().optional() })]);

/** One order on the order-book bench, and the two other ways of trading it. */
export const benchSetupSchema = z.strictObject({
  dataset: z.string().default('us-tech'),
  /** Null is the dataset's first. */
  symbol: z.string().nullable().default(null),
  /** The order arrives at the first open from this time. Null is the middle of the data. */
  at: stamp.nullable().default(null),
  side: sideSchema.default('buy'),
  /** As a share of daily volume, so that it means the same at every moment. */
  size: z.number().min(1e-9).max(1).default(0.003),
  kind: z.enum(['market', 'limit']).default('market'),
  /** How much better than the quote the limit is. Below zero it reaches into the book. */
  limitBps: z.number().min(-2000).max(2000).default(50),
  /** The bars for which a limit order waits before its rest goes to market. */
  wait: z.int().min(1).max(MOST_BARS).default(3),
  /** One a bar. */
  slices: z.int().min(1).max(MOST_BARS).default(5),
  /** As in a run's spec. Null is the venue's usual preset. */
  costs: costs.nullable().default(null),
});
export type BenchSetup = z.infer<typeof benchSetupSchema>;
