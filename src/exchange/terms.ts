import type { VenueId } from '../market/hours';
import { z } from '../schema';
import type { Costs } from './costs';
import { MILLIONTHS, VENUES, type Venue } from './venue';

const LOTS = [1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 0.001, 0.01, 0.1];

/** The venue's rules that a user may change. */
export const rulesSchema = z.strictObject({
  lot: z
    .number()
    .max(1e6)
    .refine(
      (lot) => LOTS.includes(lot) || (lot >= 1 && Number.isInteger(lot)),
      'expected a whole number, or 0.1, 0.01 and so on to eight places',
    ),
  shorting: z.boolean(),
  /** The most that all positions, long and short, may be worth, as a multiple of equity. */
  maxLeverage: z.number().min(1).max(100),
  /** Every position is closed when equity falls below this share of the margin in use. */
  liquidateAt: z.number().min(0).max(0.95),
  /** What is bought on one calendar date can be sold from the next. */
  tPlusOne: z.boolean(),
  /** The most that a price moves from the previous day's close. `by-board` reads it from an A-share's code. */
  priceLimit: z.union([z.literal('by-board'), z.number().min(0.001).max(0.99)]).nullable(),
  /** Bars outside the venue's regular sessions cannot be traded. Otherwise every bar can. */
  regularHours: z.boolean(),
  /** Without them, a price still drops on its ex-date, as in benchmarks that leave them out. */
  dividends: z.boolean(),
  /** Which of a bar's prices values the account. */
  markAt: z.enum(['close', 'open']),
  /** Money is kept to a millionth, for benchmarks that never round to a cent. */
  exactMoney: z.boolean(),
  /** Each order names its leverage, up to `maxLeverage`, and its position ties up its cost over that, in cash. */
  orderLeverage: z.boolean().optional(),
  /** The smallest order, but for one that closes a position. */
  leastQuantity: z.number().min(0).max(1e6).optional(),
});
export type Rules = z.infer<typeof rulesSchema>;

const CASH_ACCOUNT = {
  shorting: false,
  maxLeverage: 1,
  liquidateAt: 0.5,
  tPlusOne: false,
  priceLimit: null,
  regularHours: false,
  dividends: true,
  markAt: 'close',
  exactMoney: false,
} as const;
const OWN_RULES: Partial<Record<VenueId, Partial<Rules>>> = {
  'cn-a-shares': { tPlusOne: true, priceLimit: 'by-board' },
  'crypto-margin': { shorting: true, maxLeverage: 10 },
};

export function rulesOf(venue: VenueId): Rules {
  return { lot: VENUES[venue].lot, ...CASH_ACCOUNT, ...OWN_RULES[venue] };
}

export function isMarginAccount({ shorting, maxLeverage }: Rules): boolean {
  return shorting || maxLeverage > 1;
}

export function hasOrderLeverage(rules: Rules): boolean {
  return rules.orderLeverage === true && rules.maxLeverage > 1;
}

const share = z.number().gt(0).max(100).nullable().default(null);

/** Limits that the user puts on the agent. Null is none. */
export const guardrailsSchema = z.strictObject({
  /** As shares of equity. */
  maxPosition: share,
  maxOrder: share,
  tradesPerDay: z.int().min(1).nullable().default(null),
  /** The share of equity lost in a day at which no more risk may be taken that day. */
  dailyLoss: z.number().gt(0).max(1).nullable().default(null),
});
export type Guardrails = z.infer<typeof guardrailsSchema>;

const chance = z.number().min(0).max(1).default(0);

/** What goes wrong, all drawn from the seed. */
export const disturbancesSchema = z.strictObject({
  /** The chance, at each bar, that the whole exchange closes. */
  maintenance: chance,
  /** The same for each symbol. */
  halts: chance,
  /** Either lasts from one bar to this many. */
  outageBars: z.int().min(1).max(10_000).default(3),
  /** The chance that an order gets no answer. Half of those have gone through all the same. */
  timeouts: chance,
  /** News reaches the agent up to this many bars late. */
  newsDelayBars: z.number().min(0).max(10_000).default(0),
  /** Symbols and events come in a new order at each step. */
  shuffle: z.boolean().default(false),
});
export type Disturbances = z.infer<typeof disturbancesSchema>;

export const NO_GUARDRAILS: Guardrails = guardrailsSchema.parse({});
export const NO_DISTURBANCES: Disturbances = disturbancesSchema.parse({});

/** Everything that an account trades under. */
export interface Terms {
  venue: Venue;
  rules: Rules;
  costs: Costs;
  guardrails: Guardrails;
  disturbances: Disturbances;
  seed: number;
  /** In an account of coins, the U.S. stocks among its symbols, and what they trade under. */
  stocks?: { symbols: ReadonlySet<string>; terms: Terms };
}

interface Listed {
  symbol: string;
}

/** One symbol's lot, ticks, costs and leverage. */
export function termsFor(terms: Terms, { symbol }: Listed): Terms {
  return terms.stocks?.symbols.has(symbol) ? terms.stocks.terms : terms;
}

/** Only in an account that also holds coins. */
export function isStock({ stocks }: Terms, { symbol }: Listed): boolean {
  return stocks?.symbols.has(symbol) === true;
}

/** It has no bar now, while the coins trade on. */
export function isClosedStock(terms: Terms, ticker: Listed & { trading: boolean }): boolean {
  return !ticker.trading && isStock(terms, ticker);
}

/** No bar is closed, halted or down for maintenance. */
export function neverStops({ rules, disturbances }: Terms): boolean {
  return !rules.regularHours && disturbances.maintenance === 0 && disturbances.halts === 0;
}

/** Baselines meet the same market, but not the agent's guardrails, and their orders never time out. */
export function baselineTerms<T extends Pick<Terms, 'guardrails' | 'disturbances'>>(terms: T): T {
  return { ...terms, guardrails: NO_GUARDRAILS, disturbances: { ...terms.disturbances, timeouts: 0 } };
}

/** A venue as its rules have changed it. */
export function venueOf({ venue, rules }: { venue: VenueId; rules: Rules }): Venue {
  return { ...VENUES[venue], lot: rules.lot, ...(rules.exactMoney && MILLIONTHS) };
}

export function termsOf({
  venue,
  rules,
  costs,
  guardrails,
  disturbances,
  seed,
  stocks,
}: Omit<Terms, 'venue' | 'stocks'> & {
  venue: VenueId;
  stocks?: { symbols: string[]; costs: Costs };
}): Terms {
  const terms = { venue: venueOf({ venue, rules }), rules, costs, guardrails, disturbances, seed };
  if (!stocks) return terms;
  const { moneyScale, mostCash } = terms.venue;
  const own: Terms = {
    ...terms,
    venue: { ...VENUES['us-stocks'], moneyScale, mostCash },
    rules: { ...rules, lot: 1, leastQuantity: 0, maxLeverage: 1, orderLeverage: false },
    costs: stocks.costs,
  };
  return { ...terms, stocks: { symbols: new Set(stocks.symbols), terms: own } };
}
