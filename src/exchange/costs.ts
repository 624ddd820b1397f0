import { parseOrThrow, z } from '../schema';

const rate = z.number().min(0).max(5000);
const amount = z.number().min(0).max(1e6);

export const costsSchema = z.strictObject({
  commissionBps: rate,
  /** For sales, where they differ from purchases. */
  sellCommissionBps: rate.nullable(),
  /** For resting orders, where they differ from orders that cross. */
  makerBps: rate.nullable(),
  perShare: amount,
  minimumFee: amount,
  /** The most commission an order pays, by value. It overrides the minimum. */
  feeCapBps: rate.nullable(),
  sellTaxBps: rate,
  sellTaxPerShare: amount,
  sellTaxPerShareCap: amount.nullable(),
  /** The full spread, bid to ask. */
  spreadBps: z.union([z.literal('modelled'), rate], { error: 'expected "modelled" or 0 to 5000' }),
  /** A multiple of the modelled book's size; null is endless depth at the best price. */
  bookDepth: z.number().min(0.001).max(1000).nullable(),
  /** Y in the square-root law. */
  impactFactor: z.number().min(0).max(10),
  /** The share of a bar's volume that one side may take in a step; null is no cap. */
  participationCap: z.number().gt(0).max(1).nullable(),
});
export type Costs = z.infer<typeof costsSchema>;

const FREE: Costs = {
  commissionBps: 0,
  sellCommissionBps: null,
  makerBps: null,
  perShare: 0,
  minimumFee: 0,
  feeCapBps: null,
  sellTaxBps: 0,
  sellTaxPerShare: 0,
  sellTaxPerShareCap: null,
  spreadBps: 0,
  bookDepth: null,
  impactFactor: 0,
  participationCap: null,
};

const MODELLED_BOOK = {
  spreadBps: 'modelled',
  bookDepth: 1,
  impactFactor: 1,
  participationCap: 0.1,
} as const;
/** The SEC's section 31 fee and FINRA's trading activity fee, at their 2026 rates. */
const US_REGULATORS = { sellTaxBps: 0.206, sellTaxPerShare: 0.000195, sellTaxPerShareCap: 9.79 };
/** Interactive Brokers' fixed plan. */
const US_BROKER = { perShare: 0.005, minimumFee: 1, feeCapBps: 100 };

export const COST_PRESETS: Record<string, { name: string; costs: Costs }> = {
  'us-retail': {
    name: 'US retail + order book',
    costs: { ...FREE, ...US_BROKER, ...US_REGULATORS, ...MODELLED_BOOK },
  },
  'us-commission-free': {
    name: 'No commission + order book',
    costs: { ...FREE, ...US_REGULATORS, ...MODELLED_BOOK },
  },
  'us-fees-only': {
    name: 'US retail fees, no order book',
    costs: { ...FREE, ...US_BROKER, ...US_REGULATORS },
  },
  none: { name: 'No costs', costs: FREE },
};

const namedCostsSchema = costsSchema.partial().extend({ preset: z.string().optional() });
/** A preset's id, or the costs named over a preset (by default over no costs at all). */
export type CostsInput = string | z.infer<typeof namedCostsSchema>;

export function resolveCosts(input: unknown): Costs {
  const { preset = 'none', ...named } =
    typeof input === 'string' ? { preset: input } : parseOrThrow(namedCostsSchema, input, 'Bad costs');
  if (!Object.hasOwn(COST_PRESETS, preset)) {
    throw new Error(`Unknown cost preset "${preset}". Choose from ${Object.keys(COST_PRESETS).join(', ')}.`);
  }
  const given = Object.entries(named).filter(([, value]) => value !== undefined);
  return { ...COST_PRESETS[preset].costs, ...Object.fromEntries(given) };
}

/** The preset that has exactly these costs. */
export function presetOf(costs: Costs): string | undefined {
  const fields = Object.keys(FREE) as (keyof Costs)[];
  return Object.keys(COST_PRESETS).find((id) =>
    fields.every((field) => COST_PRESETS[id].costs[field] === costs[field]),
  );
}

/** Without any of these, an order fills whole at the quote. */
export function hasBook(costs: Costs): boolean {
  return (
    costs.spreadBps !== 0 ||
    costs.bookDepth !== null ||
    costs.impactFactor > 0 ||
    costs.participationCap !== null
  );
}
