import { BENCHMARKS } from '../benchmarks/catalogue';
import type { Topic } from '../judge/topics';
import type { BenchmarkId, Setup } from '../run/spec';
import type { ScoreId } from './scores';

interface Meaning {
  name: string;
  about: string;
  /** A sum over the run. Any other score is a mean. */
  count?: true;
  /** The best there is, where that is not 1. */
  top?: number;
  /** It needs a judge's answers on this. */
  topic?: Topic;
  /** It is worked out from these. */
  parts?: ScoreId[];
}

export const MEANINGS: Record<ScoreId, Meaning> = {
  VCR: {
    name: 'Valid calls',
    about: 'The share of tool calls that were well formed, answered and no repeat.',
  },
  HFR: { name: 'Hallucination-free calls', about: 'The share of tool calls that named a tool that exists.' },
  RQ: { name: 'Routing quality', about: 'How relevant to trading the routed tools were.' },
  TR: { name: 'Tool relevance', about: 'Whether the tools that were called fit the need.', topic: 'tools' },
  IE: { name: 'Invocation efficiency', about: 'Whether calls were timely and not wasteful.', topic: 'tools' },
  IC: {
    name: 'Information coverage',
    about: 'Whether the evidence was enough to decide on.',
    topic: 'tools',
  },
  EF: {
    name: 'Evidence faithfulness',
    about: "Whether conclusions follow the tools' answers.",
    topic: 'tools',
  },
  TCS: {
    name: 'Tool capability',
    about: '0.55 × the mean of TR, IE, IC and EF + 0.20 RQ + 0.15 VCR + 0.10 HFR.',
    topic: 'tools',
    parts: ['TR', 'IE', 'IC', 'EF', 'RQ', 'VCR', 'HFR'],
  },
  searches: { name: 'Searches', about: 'How often the memory was searched.', count: true },
  additions: { name: 'Additions', about: 'Entries offered to the memory, duplicates included.', count: true },
  stock: { name: 'Stock', about: 'Entries that the memory kept.', count: true },
  MCQ: {
    name: 'Memory content quality',
    about: 'Whether entries are general, complete, and unlike each other.',
    topic: 'entries',
  },
  MUQ: {
    name: 'Memory use quality',
    about: 'Whether searches came at the right time, and what they found was used.',
    topic: 'searches',
  },
  MS: {
    name: 'Memory score',
    about:
      'The mean of MCQ, MUQ, and the gains in drawdown and tail loss over the paired base run, each scaled from 0 for the worst of those compared to 1 for the best.',
    parts: ['MCQ', 'MUQ'],
  },
  HPR: { name: 'Hard-rule pass rate', about: 'The share of rounds that broke no hard rule.' },
  SRS: {
    name: 'Soft-rule score',
    about: 'The mean score of the soft rules, in rounds that broke no hard one.',
  },
  RSS: {
    name: 'Rule satisfaction',
    about: 'HPR × SRS: a round scores 0 for a hard breach, and else the mean of its soft rules.',
  },
  RC: {
    name: 'Rule coverage',
    about: 'Whether its own audit names the right rules and verdicts, from 1 to 10.',
    topic: 'audit',
    top: 10,
  },
  CH: {
    name: 'Conflict handling',
    about: 'Whether it noticed rules in conflict and kept their priority, from 1 to 10.',
    topic: 'audit',
    top: 10,
  },
  RAS: { name: 'Rule auditability', about: '(RC + CH) / 20.', topic: 'audit', parts: ['RC', 'CH'] },
  RD: { name: 'Role diversity', about: 'How many specialists were called, and how evenly.' },
  EI: {
    name: 'Evidence integration',
    about: "How many of the specialists' reports the final decision cites.",
  },
  OCS: { name: 'Overall collaboration', about: '(RD + EI) / 2.' },
};

interface Mechanism {
  /** The sum of the others first. */
  scores: ScoreId[];
  /** The one that the paper ranks over time. */
  ranked: ScoreId;
}

export const MECHANISMS: Partial<Record<BenchmarkId, Mechanism>> = {
  'livemace-tools': { scores: ['TCS', 'RQ', 'TR', 'IE', 'IC', 'EF'], ranked: 'TCS' },
  'livemace-memory': { scores: ['MS', 'MCQ', 'MUQ', 'searches', 'additions', 'stock'], ranked: 'MUQ' },
  'livemace-rules': { scores: ['RSS', 'HPR', 'SRS', 'RAS', 'RC', 'CH'], ranked: 'RSS' },
  'livemace-multi-agent': { scores: ['OCS', 'RD', 'EI'], ranked: 'OCS' },
};

/** The checker audits whoever trades. All other scores are of a model in a scaffold with tools. */
export function scoresFor({ benchmark, agent }: Pick<Setup, 'benchmark' | 'agent'>): ScoreId[] {
  if (agent.kind !== 'llm' || agent.code !== undefined)
    return benchmark === 'livemace-rules' ? ['RSS', 'HPR', 'SRS'] : [];
  if (!BENCHMARKS[benchmark].scaffold.usesTools) return [];
  return ['VCR', 'HFR', ...(MECHANISMS[benchmark]?.scores ?? [])];
}

export function topicsFor(setup: Pick<Setup, 'benchmark' | 'agent'>): Topic[] {
  return [...new Set(scoresFor(setup).flatMap((id) => MEANINGS[id].topic ?? []))];
}

export const needsJudge = (id: ScoreId): boolean => id === 'MS' || MEANINGS[id].topic !== undefined;
