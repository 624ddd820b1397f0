import type { RunRecord } from '../../../run/record';
import type { Setup } from '../../../run/spec';
import { canonical } from '../../../share/same';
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
  rulebook: 'rulebook',
} satisfies Partial<Record<keyof Setup, string>>;

/** Neither the order of fields nor that of symbols makes another market. */
function essence(value: unknown): string {
  return canonical(Array.isArray(value) ? value.toSorted() : value);
}

export function scoredSteps({ stepsDone, setup }: RunRecord): number {
  return Math.max(0, stepsDone - setup.warmUpSteps);
}

/** What sets another run's market and terms apart from `own`. Empty where they can be ranked together. */
export function differences(own: RunRecord, other: RunRecord): string[] {
  const fields = (Object.keys(TERMS) as (keyof typeof TERMS)[]).filter(
    (field) => essence(own.setup[field]) !== essence(other.setup[field]),
  );
  const names = new Set(fields.map((field) => TERMS[field]));
  const steps = scoredSteps(other);
  return [
    ...(own.datasetHash === other.datasetHash ? [] : ['market']),
    ...names,
    ...(steps < scoredSteps(own) && !names.has('dates') ? [`length (${counted(steps, 'step')})`] : []),
  ];
}
