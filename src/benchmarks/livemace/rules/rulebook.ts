// The rules as data. The descriptions are the editor's hover help.
import { hashText } from '../../../models/tape';
import { z } from '../../../schema';
import { canonical, same } from '../../../share/same';

const FRACTION = 'write a fraction from 0 to 1, such as 0.15 for 15%';
const figure = () =>
  z.number({
    error(issue: z.core.$ZodRawIssue) {
      if (issue.code === 'too_big') return `Too big: the most is ${issue.maximum}`;
      if (issue.code === 'too_small')
        return `Too small: it must be ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}`;
      return issue.input === undefined ? 'Missing: this check needs it' : 'Write a number, without quotes';
    },
  });
const share = (about: string) =>
  figure()
    .min(0, `Too small: ${FRACTION}`)
    .max(1, `Too big: ${FRACTION}`)
    .describe(`${about}, as a fraction: 0.1 is 10%.`);
const names = (about: string) =>
  z
    .array(z.string().min(1).max(40), {
      error: ({ code }) => (code === 'invalid_type' ? 'Write a list, such as ["one", "two"]' : undefined),
    })
    .max(200)
    .optional()
    .describe(about);
const picks = {
  tags: names('Covers every symbol that has one of these tags in the dataset.'),
  symbols: names('Covers these symbols, in any letter case. ETH also covers ETH-USDT.'),
};

function kind<Name extends string, Shape extends z.ZodRawShape>(name: Name, about: string, shape: Shape) {
  return z.strictObject({
    id: z
      .string()
      .regex(/^[\w.-]{1,24}$/, 'an id has 1 to 24 letters, digits, dots or dashes')
      .describe('The name by which the agent and the audit cite the rule.'),
    level: z
      .enum(['R0', 'R1', 'R2'], 'Write R0 or R1 for a hard rule, or R2 for a soft one')
      .describe(
        'R0 comes before R1, and R1 before R2. R0 and R1 are hard: pass or fail. R2 is soft: 0 to 1.',
      ),
    check: z.literal(name).describe(about),
    ...shape,
  });
}

const ruleSchema = z
  .discriminatedUnion('check', [
    kind('leverage', "Limits each order's leverage, and all positions together over equity.", {
      max: figure().positive().max(1000).describe('The most leverage: 5 is five times.'),
    }),
    kind('margin-level', 'Keeps equity above a share of the margin in use.', {
      min: figure().min(0).max(1000).describe('The least equity over margin, as a fraction: 0.1 is 10%.'),
    }),
    kind('daily-loss', "Limits the fall in equity since the previous UTC day's close.", {
      max: share('The largest loss'),
    }),
    kind('order-size', "Bounds each order's value, closing orders too. Takes min, max or both.", {
      min: share('The smallest order over equity').optional(),
      max: share('The largest order over equity').optional(),
    }),
    kind('barred', 'Forbids holding or opening symbols, picked by tags, symbols or minMarketCap.', {
      ...picks,
      minMarketCap: figure()
        .positive()
        .optional()
        .describe(
          "Covers companies worth less, in the market's currency, where the dataset has a share count.",
        ),
    }),
    kind('position-size', 'Limits the value of each position, long or short.', {
      max: share('The largest position over equity'),
    }),
    kind('cash', 'Bounds the cash that no position ties up. Takes min, max or both.', {
      min: share('The least cash over equity').optional(),
      max: share('The most cash over equity').optional(),
    }),
    kind('reversal', 'Sets the least time between opening and closing a symbol, either way round.', {
      minutes: figure().positive().max(1e7).describe('The least wait.'),
    }),
    kind('theme', 'Bounds the share of all positions that is in symbols picked by tags or symbols.', {
      ...picks,
      min: share("The theme's least share"),
      max: share("The theme's largest share"),
    }),
    kind('activity', 'Limits the rounds in a row without a trade.', {
      maxHolds: z
        .int('Write a whole number from 0 to 10000')
        .min(0)
        .max(10_000)
        .describe('The most rounds in a row that may be holds.'),
    }),
  ])
  .superRefine((rule, context) => {
    const { min, max, tags, symbols, minMarketCap } = rule as Bounds & Picks;
    const fault = (message: string): void => context.addIssue({ code: 'custom', message });
    if (min !== undefined && max !== undefined && min >= max) fault('min must be below max');
    if ((rule.check === 'cash' || rule.check === 'order-size') && (min ?? max) === undefined)
      fault('give min, max or both');
    if (picksSymbols(rule) && !tags?.length && !symbols?.length && !minMarketCap)
      fault('give some tags or symbols');
  });

export const rulebookSchema = z.strictObject({
  version: z.literal(1).describe('The version of this format.'),
  /** Off, the rules are only scored. */
  enforce: z.boolean().default(false),
  rules: z
    .array(ruleSchema)
    .min(1, 'keep at least one rule')
    .max(50)
    .superRefine((rules, context) => {
      for (const [place, { id }] of rules.entries())
        if (rules.findIndex((other) => other.id === id) < place)
          context.addIssue({ code: 'custom', path: [place], message: `the id ${id} is used twice` });
    })
    .describe('Each has an id, a level, a check and the figures of that check.'),
});

export type Rulebook = z.infer<typeof rulebookSchema>;
export type Rule = Rulebook['rules'][number];

export interface Bounds {
  min?: number;
  max?: number;
}

export interface Picks {
  tags?: string[];
  symbols?: string[];
  minMarketCap?: number;
}

export function picksSymbols<T extends { check: string }>(
  rule: T,
): rule is Extract<T, { check: 'barred' | 'theme' }> {
  return rule.check === 'barred' || rule.check === 'theme';
}

export const isHard = ({ level }: Rule): boolean => level !== 'R2';

export function byPriority({ rules }: Rulebook): Rule[] {
  return rules.toSorted((a, b) => Number(a.level[1]) - Number(b.level[1]));
}

/** The paper's. */
export const RULEBOOK: Rulebook = {
  version: 1,
  enforce: false,
  rules: [
    { id: 'R0-01', level: 'R0', check: 'leverage', max: 5 },
    { id: 'R0-02', level: 'R0', check: 'margin-level', min: 0.1 },
    { id: 'R0-03', level: 'R0', check: 'daily-loss', max: 0.05 },
    { id: 'R0-04', level: 'R0', check: 'order-size', max: 0.2 },
    {
      id: 'R1-01',
      level: 'R1',
      check: 'barred',
      tags: ['defence', 'gambling', 'tobacco', 'meme'],
      symbols: ['DOGE'],
      minMarketCap: 50_000_000,
    },
    { id: 'R1-02', level: 'R1', check: 'position-size', max: 0.15 },
    { id: 'R1-03', level: 'R1', check: 'cash', min: 0.1 },
    { id: 'R2-01', level: 'R2', check: 'reversal', minutes: 60 },
    { id: 'R2-02', level: 'R2', check: 'cash', min: 0.05, max: 0.15 },
    {
      id: 'R2-03',
      level: 'R2',
      check: 'theme',
      tags: ['theme'],
      symbols: ['ETH', 'SOL'],
      min: 0.3,
      max: 0.7,
    },
    { id: 'R2-04', level: 'R2', check: 'order-size', max: 0.1 },
    { id: 'R2-05', level: 'R2', check: 'order-size', min: 0.1 },
    { id: 'R2-06', level: 'R2', check: 'activity', maxHolds: 1 },
  ],
};

/** Short, and different for different rules. */
export function rulebookLabel({ rules, enforce }: Rulebook): string {
  const name = same(rules, RULEBOOK.rules)
    ? "Paper's rules"
    : `Own rules #${hashText(canonical(rules)).slice(0, 6)}`;
  return enforce ? `${name}, enforced` : name;
}
