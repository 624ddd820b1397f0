import { BASELINES } from '../agents/names';
import { COST_PRESETS } from '../exchange/cost-presets';
import { presetOf } from '../exchange/costs';
import { rulesOf } from '../exchange/terms';
import { VENUES } from '../exchange/venue';
import type { BenchmarkId, Setup } from '../run/spec';
import { AI_TRADER } from './ai-trader/benchmark';
import type { Benchmark, Published } from './benchmark';
import { INVESTORBENCH } from './investorbench/benchmark';
import { LIVEMACE } from './livemace/benchmark';
import { SANDBOX } from './sandbox';
import { STOCKBENCH } from './stockbench/benchmark';

export const BENCHMARKS: Record<BenchmarkId, Benchmark> = {
  sandbox: SANDBOX,
  stockbench: STOCKBENCH,
  ...AI_TRADER,
  investorbench: INVESTORBENCH,
  ...LIVEMACE,
};

type Choice = Pick<Setup, 'benchmark' | 'realistic' | 'venue'>;

/** Undefined in the sandbox, and on realistic terms. */
export function publishedOf({ benchmark, realistic, venue }: Choice): Published | undefined {
  const { published } = BENCHMARKS[benchmark];
  if (realistic || !published) return undefined;
  return published.byVenue ? { ...published, ...published.byVenue(venue) } : published;
}

/** The rules and costs that a run gets unless it names others. */
export function defaultTerms(choice: Choice): Pick<Setup, 'venue' | 'rules' | 'costs'> {
  const { benchmark, venue } = choice;
  const published = publishedOf(choice);
  const own = rulesOf(venue);
  // An agent that names each order's leverage goes on doing so wherever the real venue lends.
  const byOrder = own.maxLeverage > 1 && publishedOf({ ...choice, realistic: false })?.rules.orderLeverage;
  return {
    venue,
    rules: {
      ...own,
      ...(byOrder && { orderLeverage: true }),
      ...BENCHMARKS[benchmark].rules,
      ...published?.rules,
    },
    costs: COST_PRESETS[published?.costs ?? VENUES[venue].defaultCosts].costs,
  };
}

/** LiveMACE's two baselines. */
export const ALLOCATORS = [{ kind: 'rebalance' }, { kind: 'grid' }] as const;

export function baselinesOf({
  benchmark,
}: Pick<Setup, 'benchmark'>): readonly (typeof ALLOCATORS | typeof BASELINES)[number][] {
  return benchmark in LIVEMACE ? [...ALLOCATORS, ...BASELINES] : BASELINES;
}

/** Whether the run's buy and hold is LiveMACE's, which is rebalanced. */
export function holdsRebalanced({ benchmark, realistic }: Choice): boolean {
  return benchmark in LIVEMACE && !realistic;
}

/** The set-up that buy and hold trades under. */
export function passiveSetup(setup: Setup): Setup {
  const { passive, costs } = publishedOf(setup) ?? {};
  if (!passive) return setup;
  const commissionBps = presetOf(setup.costs) === costs ? passive.commissionBps : setup.costs.commissionBps;
  return { ...setup, rules: { ...setup.rules, ...passive.rules }, costs: { ...setup.costs, commissionBps } };
}

/** The set-up that the run's own agent trades under. */
export function agentSetup(setup: Setup): Setup {
  const { kind } = setup.agent;
  return kind === 'buy-and-hold' || ALLOCATORS.some((one) => one.kind === kind) ? passiveSetup(setup) : setup;
}
