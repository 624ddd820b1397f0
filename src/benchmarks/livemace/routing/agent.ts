import type { Agent, Facilities } from '../../../agents/agent';
import { answer, defineTool, invalid, refusal, type Tool } from '../../../agents/tools/tool';
import type { LlmSetup } from '../../../run/spec';
import { z } from '../../../schema';
import { type Mechanism, reactAgent } from '../agent';
import { briefingOf } from '../briefing';
import { Kit } from '../kit';
import { NOT_SELECTED } from './calls';
import { route } from './router';
import { type ROUTING_VARIABLES, SELECT_TOOLS } from './scaffold';
import { PERMANENT, Shelf } from './shelf';

/** Each may take ten calls of the model, and one reply can ask for twenty. */
const MOST_REQUESTS = 10;

const ABOUT =
  'Has a router switch on the tools that fit a task, from a large catalogue: news search, scripts, indicators and more. They replace the last selection.';
const SHAPE = { task: z.string().trim().min(1).max(2000).describe('What you need to find out or do') };

/** The base agent, which begins each round with five tools and must ask for the rest. */
export function routingAgent(setup: LlmSetup, facilities: Facilities): Agent {
  const kit = new Kit(facilities);
  const shelf = new Shelf(kit);
  const permanent = shelf.take(PERMANENT);
  const variablesFor = (task: string): Record<keyof typeof ROUTING_VARIABLES, string> => ({
    tool_catalogue: shelf.listing,
    task,
  });

  return reactAgent(setup, facilities, kit, (): Mechanism => {
    let selected: Tool[] = [];
    let requests = 0;
    const select = defineTool(SELECT_TOOLS, ABOUT, SHAPE, async ({ task }, desk, consultation) => {
      const variables = { ...briefingOf(desk, setup.decideEvery), ...variablesFor(task) };
      const routing =
        ++requests > MOST_REQUESTS
          ? { tools: [], failure: `A round may ask for tools ${MOST_REQUESTS} times.` }
          : await route(consultation, facilities.render('router', variables), shelf);
      desk.record({ type: 'routing', step: desk.market.step, task, ...routing });
      if (routing.failure) return refusal(`${routing.failure} Your tools stay as they were.`);
      const names = routing.tools.map(({ name }) => name);
      selected = shelf.take(names);
      return answer({ selected: names, always_on: [...PERMANENT, SELECT_TOOLS] });
    });
    const tools = (): Tool[] => [...permanent, select, ...selected];
    return {
      tools,
      reserved: shelf.items,
      variables: variablesFor(''),
      intercept: ({ name }) =>
        shelf.has(name) && !tools().some((tool) => tool.name === name)
          ? invalid(
              `${NOT_SELECTED}${name} is in the catalogue, but is not switched on. Ask ${SELECT_TOOLS} for it.`,
            )
          : undefined,
    };
  });
}
