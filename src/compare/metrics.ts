import { MEANINGS } from '../process/meanings';
import type { ObjectiveId } from '../process/scores';

interface Metric {
  name: string;
  /** `change` and `share` are fractions, and only the first has a sign. */
  unit: 'change' | 'share' | 'ratio' | 'count' | 'dollars';
  /** Without it, neither more nor less is better in itself. */
  better?: 'higher' | 'lower';
  about: string;
}

function processScore(id: ObjectiveId): Metric {
  const { name, about } = MEANINGS[id];
  return { name, unit: 'share', better: 'higher', about: `${id}. ${about}` };
}

const TABLE = {
  totalReturn: { name: 'Net return', unit: 'change', better: 'higher', about: 'After all trading costs.' },
  grossReturn: {
    name: 'Gross return',
    unit: 'change',
    better: 'higher',
    about: 'The same fills, at no cost.',
  },
  maxDrawdown: { name: 'Drawdown', unit: 'share', better: 'lower', about: 'The largest fall from a peak.' },
  sharpe: { name: 'Sharpe', unit: 'ratio', better: 'higher', about: 'Mean return over its deviation.' },
  sortino: { name: 'Sortino', unit: 'ratio', better: 'higher', about: 'Mean return over its downside.' },
  exposure: { name: 'Exposure', unit: 'share', about: 'The mean value of positions, over equity.' },
  turnover: { name: 'Turnover', unit: 'ratio', about: 'Value traded, over mean equity.' },
  costs: { name: 'Costs', unit: 'share', better: 'lower', about: 'Trading costs, over the starting cash.' },
  badReplies: {
    name: 'Bad replies',
    unit: 'share',
    better: 'lower',
    about: 'The share of replies that were unusable, or beyond the cash or shares held.',
  },
  badToolCalls: {
    name: 'Bad tool calls',
    unit: 'share',
    better: 'lower',
    about: 'The share of tool calls that were invalid or refused.',
  },
  failedSteps: { name: 'Failed steps', unit: 'count', better: 'lower', about: 'Steps with no usable reply.' },
  breaches: {
    name: 'Rule breaches',
    unit: 'count',
    better: 'lower',
    about:
      "Orders stopped by a guardrail, a halt or the venue's rules, and each hard rule broken in a round.",
  },
  spend: {
    name: 'Model spend',
    unit: 'dollars',
    better: 'lower',
    about: 'US dollars a run. A reply from a tape counts at what it cost when first asked.',
  },
  VCR: processScore('VCR'),
  RQ: processScore('RQ'),
  RSS: processScore('RSS'),
  OCS: processScore('OCS'),
} satisfies Record<string, Metric>;

export type MetricId = keyof typeof TABLE;
export const METRICS: Record<MetricId, Metric> = TABLE;
export const METRIC_IDS = Object.keys(METRICS) as MetricId[];

/** Null where a metric is undefined or unknown for the run. */
export type Scores = Record<MetricId, number | null>;
