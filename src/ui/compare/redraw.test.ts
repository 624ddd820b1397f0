import { expect, it } from 'vitest';
import { entrantsOf } from '../../compare/entrants';
import { checkSpec, resolveSpec } from '../../run/resolve';
import { marketOf } from '../../testing/markets';
import { LLM } from '../../testing/play';
import { canDraw } from './redraw';

const market = marketOf({ X: [10, 11, 12] });
const runOf = (id, { agent, ...rest }) => ({
  id,
  tally: {},
  setup: resolveSpec(checkSpec({ dataset: 'test', agent: { ...LLM, ...agent }, ...rest }), market),
});

it.each([
  ['the prompt', { agent: { prompt: 'Bold.' } }, true],
  ['the model', { agent: { model: 'large' } }, true],
  ['both, which would cross into four', { agent: { prompt: 'Bold.', model: 'large' } }, false],
  ['the costs, which no tick sets', { costs: 'none' }, false],
])('more windows for two entrants that differ in %s', (_, change, offered) => {
  const sides = entrantsOf([runOf('a', {}), runOf('b', change)], []);
  expect(sides).toHaveLength(2);
  expect(canDraw(sides)).toBe(offered);
});
