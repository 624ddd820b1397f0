import type { RunRecord } from '../../../run/record';
import type { Setup } from '../../../run/spec';
import { counted } from '../../../text';

const TERMS = {
  benchmark: 'benchmark',
  realistic: 'benchmark',
  start: 'dates',
  end: 'dates',
  symbols: 'symbols',
  cash: 'starting cash',
  venue: 'venue',
  rules: 'rules',
  costs: 'costs',
  guardrails: 'guardrails',
  disturbances: 'disturbances',
  seed: 'seed',
} satisfies Partial<Record<keyof Setup, string>>;

/** Neither the order of fields nor that of symbols makes another market. */
function canonical(value: unknown): string {
  if (typeof value !== 'object' || value === null) return String(value);
  const parts = Array.isArray(value) ? value : Object.entries(value).map((entry) => entry.join('='));
  return parts.toSorted().join();
}

export function scoredSteps({ stepsDone, setup }: RunRecord): number {
  return Math.max(0, stepsDone - setup.warmUpSteps);
}

/** What sets another run's market and terms apart from `own`. Empty where they can be ranked together. */
export function differences(own: RunRecord, other: RunRecord): string[] {
  const fields = (Object.keys(TERMS) as (keyof typeof TERMS)[]).filter(
    (field) => canonical(own.setup[field]) !== canonical(other.setup[field]),
  );
  const names = new Set(fields.map((field) => TERMS[field]));
  const steps = scoredSteps(other);
  return [
    ...(own.datasetHash === other.datasetHash ? [] : ['market']),
    ...names,
    ...(steps < scoredSteps(own) && !names.has('dates') ? [`length (${counted(steps, 'step')})`] : []),
  ];
}
