// What a slide computes. A lesson may come from anyone, so every field that sets the amount of work has a limit.
import { BUILT_IN } from '../../datasets/catalogue';
import { COST_PRESETS } from '../exchange/cost-presets';
import { costsSchema } from '../exchange/costs';
import { type BenchSetup, benchSetupSchema } from '../lab/bench-setup';
import { z } from '../schema';

export const MOST_IN_CROWD = 200;
export const MOST_LEFT_OUT = 20;
export const MOST_DRAWS = 20;

const date = z.iso.date('expected a date such as 2008-09-15');
const dataset = z.enum(BUILT_IN.map(({ id }) => id));
const preset = z.enum(Object.keys(COST_PRESETS));
const period = z.strictObject({ start: date, end: date });
const bars = z.int().min(1).max(250);

const trader = z.strictObject({
  name: z.string().min(1).max(40),
  agent: z.discriminatedUnion('kind', [
    z.strictObject({ kind: z.enum(['buy-and-hold', 'monthly', 'momentum', 'bollinger', 'random', 'demo']) }),
    z
      .strictObject({ kind: z.literal('sma-cross'), fast: bars, slow: bars })
      .refine(({ fast, slow }) => fast < slow, 'fast must be shorter than slow'),
  ]),
});
export type Trader = z.infer<typeof trader>;

const costs = z.union([preset, costsSchema.partial().extend({ preset: preset.optional() })], {
  error: 'expected a preset such as "us-retail", or rates such as {"commissionBps": 10}',
});

const market = {
  dataset,
  symbols: z.array(z.string().max(20)).min(1).max(8),
  cash: z.number().min(100).max(1e9),
  costs,
  period,
};

export const sceneSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('costs'),
    ...market,
    traders: z.array(trader).min(1).max(4),
    delay: z.int().min(0).max(20).default(0),
    /** The account, as a multiple of `cash`. */
    scale: z.number().min(1e-7).max(1e7).default(1),
  }),
  z.strictObject({
    kind: z.literal('crowd'),
    ...market,
    rematch: period,
    trader,
    size: z.int().min(8).max(MOST_IN_CROWD),
    /** Each draw is a crowd with other seeds. */
    draw: z.int().min(1).max(MOST_DRAWS).default(1),
  }),
  z.strictObject({
    kind: z.literal('trades'),
    ...market,
    trader,
    /** How many trades to leave out, from each end of the ranking. */
    best: z.int().min(0).max(MOST_LEFT_OUT).default(0),
    worst: z.int().min(0).max(MOST_LEFT_OUT).default(0),
  }),
  benchSetupSchema.extend({ kind: z.literal('order'), type: benchSetupSchema.shape.kind, dataset, costs }),
]);
export type Scene = z.infer<typeof sceneSchema>;
export type SceneOf<Kind extends Scene['kind']> = Extract<Scene, { kind: Kind }>;

/** The panels and controls that each kind of scene has. */
export const PARTS = {
  costs: {
    panels: ['race', 'verdict', 'layers', 'waterfall', 'size', 'cost', 'ranking'],
    controls: ['commission', 'minimum', 'spread', 'depth', 'impact', 'delay', 'size'],
  },
  crowd: { panels: ['strategy', 'crowd', 'champion', 'rematch'], controls: ['size', 'draw'] },
  trades: { panels: ['tally', 'ranked', 'path'], controls: ['best', 'worst'] },
  order: {
    panels: ['verdict', 'ladder', 'slices', 'limit', 'waiting'],
    controls: ['symbol', 'at', 'side', 'kind', 'size', 'slices', 'limitBps', 'wait'],
  },
} as const satisfies Record<Scene['kind'], { panels: string[]; controls: string[] }>;

/** The bench calls an order's type its kind. */
export function benchSetupOf({ type, ...scene }: SceneOf<'order'>): BenchSetup {
  return { ...scene, kind: type };
}

/** The run spec of one trader in a scene's market. */
export function specOf(
  { dataset, symbols, cash, costs, period }: SceneOf<'costs' | 'crowd' | 'trades'>,
  trader: Trader,
): Record<string, unknown> {
  return { dataset, symbols, cash, costs, ...period, ...trader };
}

/** In a scene of costs, traders decide as if trading were free, and their orders then meet the costs. */
export function freeSpecs(scene: SceneOf<'costs'>): Record<string, unknown>[] {
  return scene.traders.map((one) => specOf({ ...scene, costs: 'none' }, one));
}
