import type { LiveMaceId } from '../../run/spec';
import type { Benchmark, Scaffold } from '../benchmark';
import { MEMORY_SCAFFOLD } from './memory/scaffold';
import { TOOLS_SCAFFOLD } from './routing/scaffold';
import { RULEBOOK } from './rules/rulebook';
import { RULES_SCAFFOLD } from './rules/scaffold';
import { BASE_SCAFFOLD } from './scaffold';
import { TEAM_SCAFFOLD } from './team/scaffold';
import { DATASETS, PUBLISHED } from './terms';

function configuration(name: string, about: string, scaffold: Scaffold): Benchmark {
  return {
    name: `LiveMACE, ${name}`,
    about,
    paper: 'arXiv 2610.09872',
    datasets: DATASETS,
    cash: 10_000,
    scaffold,
    published: PUBLISHED,
  };
}

export const LIVEMACE: Record<LiveMaceId, Benchmark> = {
  'livemace-base': configuration('base', 'A tool-calling agent that trades every four hours.', BASE_SCAFFOLD),
  'livemace-tools': configuration(
    'tool use',
    'The base agent, choosing its tools from a large catalogue.',
    TOOLS_SCAFFOLD,
  ),
  'livemace-memory': configuration(
    'memory',
    'The base agent, with lessons that it writes and looks up.',
    MEMORY_SCAFFOLD,
  ),
  'livemace-rules': {
    ...configuration('rules', 'The base agent, held to hard and soft rules.', RULES_SCAFFOLD),
    rulebook: RULEBOOK,
  },
  'livemace-multi-agent': configuration(
    'multi-agent',
    'A manager, five specialists and an executor.',
    TEAM_SCAFFOLD,
  ),
};
