import { create } from 'zustand';
import type { LabSettings } from '../../lab/reprice';
import type { LabSource } from '../../lab/source';

const example = (name: string, spec: object): { name: string; source: LabSource } => ({
  name,
  source: { spec: { name, dataset: 'us-tech', ...spec } },
});

/** Large enough for every layer of cost to show. */
const LARGE_ACCOUNT = { start: '2010-01-04', end: '2012-12-31', symbols: ['MSFT', 'IBM'], cash: 2_000_000 };

/** Scripted runs that are there before the user has any. */
export const EXAMPLES = [
  example('Eager trader, 2010 to 2012', { ...LARGE_ACCOUNT, agent: { kind: 'momentum' } }),
  example('Patient trader, 2010 to 2012', {
    ...LARGE_ACCOUNT,
    agent: { kind: 'sma-cross', fast: 10, slow: 30 },
  }),
  example('Dip buyer, 2009 recovery', { window: 'recovery', agent: { kind: 'demo' } }),
];

export const MOST_RUNS = 8;

export interface LabState {
  /** The first is the one that is taken apart. */
  sources: LabSource[];
  /** Undefined: the first run's own. */
  settings?: LabSettings;
}

export const useLabState = create<LabState>(() => ({ sources: [EXAMPLES[0].source] }));

export function showInLab(sources: LabSource[], settings?: LabSettings): void {
  useLabState.setState({ sources, settings });
}
