import { number } from '../../../agents/llm/variables';
import type { Scaffold } from '../../benchmark';
import type { Option } from '../../options';
import { BASE_OPTIONS, BASE_PROMPT, BASE_SCAFFOLD, BASE_VARIABLES } from '../scaffold';
import guide from './prompts/guide.liquid?raw';

/** A rewording keeps its meaning better than its words. */
export const DUPLICATE_PERCENT = { embeddings: 90, words: 80 };

export const MEMORY_OPTIONS = {
  ...BASE_OPTIONS,
  embeddingModel: {
    label: 'Embedding model',
    hint: 'Of the same connection. The paper used bge-base-en-v1.5.',
    blank: 'none: compare words',
    default: '',
  },
  duplicatePercent: {
    label: 'Duplicate from, %',
    hint: `A lesson this similar to a saved one is rejected. Usually ${DUPLICATE_PERCENT.embeddings} with embeddings, ${DUPLICATE_PERCENT.words} by words.`,
    blank: 'usual',
    default: null,
    min: 1,
    max: 100,
  },
} satisfies Record<string, Option>;

export const MEMORY_SCAFFOLD: Scaffold = {
  ...BASE_SCAFFOLD,
  id: 'livemace-memory',
  // The base prompt stays whole, so that a paired run differs by the mechanism alone.
  roles: {
    trader: { title: 'Trader', prompt: { ...BASE_PROMPT, system: `${BASE_PROMPT.system}\n${guide}` } },
  },
  variables: { ...BASE_VARIABLES, memory_size: number('The lessons saved before this round.') },
  options: MEMORY_OPTIONS,
  guess: { calls: 8, input: 2200 },
};
