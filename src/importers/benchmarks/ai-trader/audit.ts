import type { Dataset } from '../../../market/dataset';
import type { Recording } from '../../../market/recording';
import type { Entry } from './ledger';
import type { Step } from './logs';
import type { Market } from './markets';

/** All that is known of one recorded run. */
export interface Evidence {
  model: string;
  market: Market;
  prices: Dataset;
  entries: Entry[];
  steps: Step[];
}

export type Anomalies = Recording['anomalies'];
export type Check = (evidence: Evidence) => Anomalies;

/** The cases of one kind, after a sentence on the whole run. Nothing if there are none. */
export function withSummary(cases: Anomalies, summary: string): Anomalies {
  return cases.length > 0 ? [{ time: null, text: summary }, ...cases] : [];
}
