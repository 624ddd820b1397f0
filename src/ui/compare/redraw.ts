// From a verdict's entrants back to the experiment that would make them.
import { SCRIPTED_KINDS } from '../../agents/names';
import { isOwn } from '../../agents/own/code';
import { differencesOf, type Entrant } from '../../compare/entrants';
import { groupsOf } from '../../compare/groups';
import type { Dates } from '../../experiments/windows';
import { versionIdOfRun } from '../../prompts/version';
import type { Setup } from '../../run/spec';
import { BLANK_DESIGN, type Design } from '../experiments/design';

export const setupsOf = (sides: Entrant[]): Setup[] =>
  sides.flatMap(({ runs }) => runs.map(({ setup }) => setup));
const distinct = <T>(values: T[]): T[] => [...new Set(values)];

/** Whether ticking agents and prompts on the Experiments screen makes these entrants again. */
export function canDraw(sides: Entrant[]): boolean {
  const [a, b = a] = sides;
  const setups = setupsOf(sides);
  if (setups.length === 0) return false;
  const { models, prompts } = designOf(sides, []);
  return (
    // Two models and two prompts would cross into four entrants.
    !(models?.[1] && prompts?.[1]) &&
    sides.every(({ traits }) => !traits.fork) &&
    setups.every(
      ({ agent, dataset, span }) =>
        dataset === setups[0].dataset &&
        !span &&
        (agent.kind === 'llm' ? !isOwn(agent) : SCRIPTED_KINDS.some((kind) => kind === agent.kind)),
    ) &&
    differencesOf(a, b).every(({ name }) => ['agent', 'prompt', 'connection'].includes(name))
  );
}

export function designOf(sides: Entrant[], windows: Dates[]): Design {
  const setups = setupsOf(sides);
  const models = setups.flatMap(({ agent }) =>
    agent.kind === 'llm' ? { connection: agent.connection, model: agent.model } : [],
  );
  return {
    ...BLANK_DESIGN,
    prompts: distinct(setups.flatMap((setup) => versionIdOfRun(setup) ?? [])),
    models: groupsOf(models, (model) => JSON.stringify(model)).map(([first]) => first),
    scripted: distinct(setups.map(({ agent }) => agent.kind)).filter((kind) => kind !== 'llm'),
    cut: false,
    chosen: { dataset: setups[0].dataset, windows },
    seeds: distinct(setups.map(({ seed }) => seed)).length,
    repeats: distinct(setups.map(({ repeat }) => repeat)).length,
  };
}
