import { isOwn } from '../agents/own/code';
import type { Log } from '../run/log';
import type { Setup } from '../run/spec';

export const MODES = {
  'invented-cause': 'Invented cause',
  panic: 'All-in, then panic',
  overtrading: 'Overtrading',
  drift: 'Drift',
  'lost-cash': 'Lost track of cash',
  disturbances: 'Blind to disturbances',
} as const;
export type Mode = keyof typeof MODES;

/** The evidence at one step. */
export interface Sighting {
  step: number;
  text: string;
  /** The agent's own words, letter for letter. */
  quote?: string;
  orders?: string[];
}

/** One kind of failure, however often it came. */
export interface Finding {
  title: string;
  /** The model that found it. Without one, a rule did. */
  judge?: string;
  summary: string;
  /** In the order of their steps. */
  sightings: Sighting[];
}

/** What can be said of one failure mode in a run. */
export interface Check {
  status: 'found' | 'none' | 'not-applicable' | 'not-judged';
  /** What was looked for, or why nothing could be. */
  notes: string[];
  findings: Finding[];
}

/** A run from its first step up to the last one on view. */
export interface Trajectory {
  setup: Setup;
  log: Log;
}

export const notApplicable = (why: string): Check => ({
  status: 'not-applicable',
  notes: [why],
  findings: [],
});

export const notJudged = (why: string): Check => ({ status: 'not-judged', notes: [why], findings: [] });

/** Keeps the candidates that were seen at all. */
export function checked(note: string, ...candidates: Finding[]): Check {
  const findings = candidates.filter(({ sightings }) => sightings.length > 0);
  return { status: findings.length > 0 ? 'found' : 'none', notes: [note], findings };
}

export function stepsOf(sightings: readonly Sighting[]): number[] {
  return [...new Set(sightings.map(({ step }) => step))];
}

/** InvestorBench's model names a stance; its scaffold sizes and sends the orders. */
export function onlyTakesSides({ benchmark, agent }: Setup): boolean {
  return benchmark === 'investorbench' && agent.kind === 'llm' && !isOwn(agent);
}
