// What a judge of process is asked about, and the marks that it gives.
import type { JudgedId } from '../process/scores';

export const TOPIC_IDS = ['tools', 'entries', 'searches', 'audit'] as const;
export type Topic = (typeof TOPIC_IDS)[number];

interface Scheme {
  title: string;
  /** One of its cases. */
  noun: string;
  least: number;
  most: number;
  /** Each score is the mean of these marks. */
  scores: Partial<Record<JudgedId, string[]>>;
}

export const TOPICS: Record<Topic, Scheme> = {
  tools: {
    title: 'Tool use',
    noun: 'round',
    least: 0,
    most: 10,
    scores: { TR: ['relevance'], IE: ['efficiency'], IC: ['coverage'], EF: ['faithfulness'] },
  },
  entries: {
    title: 'Memory entries',
    noun: 'lesson',
    least: 0,
    most: 5,
    scores: { MCQ: ['generalisability', 'density', 'diversity'] },
  },
  searches: {
    title: 'Memory searches',
    noun: 'look-up',
    least: 0,
    most: 5,
    scores: { MUQ: ['timing', 'adoption'] },
  },
  audit: {
    title: 'Rule audit',
    noun: 'round',
    least: 1,
    most: 10,
    scores: { RC: ['rule_coverage'], CH: ['conflict_handling'] },
  },
};

export const criteriaOf = (topic: Topic): string[] => Object.values(TOPICS[topic].scores).flat();
