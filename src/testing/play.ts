import { resultOf } from '../evaluation/result';
import { eventsOfType } from '../run/events';
import { checkSpec, resolveSpec } from '../run/resolve';
import { Simulation } from '../run/simulation';

export function replyOf(text, finish = 'stop') {
  const usage = { input: 100, cached: 0, cacheWrite: 0, output: 10, reasoning: 0, estimated: false };
  return { text, reasoning: '', finish, usage, dollars: 0, latencyMs: 1, notes: [], reused: false };
}

export const LLM = { kind: 'llm', connection: 'test', model: 'test' };

/** Runs a spec to its end. `answer` gives the model's text for a call, or the fields of its reply. */
export async function play(dataset, spec, answer = () => '') {
  const setup = resolveSpec(checkSpec({ dataset: dataset.id, ...spec }), dataset);
  const calls = [];
  const simulation = new Simulation(setup, dataset, async (call) => {
    calls.push(call);
    const given = answer(call);
    return typeof given === 'string' ? replyOf(given) : { ...replyOf(''), ...given };
  });
  await simulation.playTo(simulation.totalSteps);
  const log = simulation.takeLog();
  const result = resultOf({ setup, calendar: dataset.calendar }, log);
  return { setup, log, calls, result, of: (type) => eventsOfType(log.events, type) };
}

/** Runs a list of orders, by default with no costs. */
export function trade(dataset, orders, spec = {}) {
  return play(dataset, { costs: 'none', ...spec, agent: { kind: 'orders', orders } });
}

const order =
  (action) =>
  (step, quantity, more = {}) => ({ step, action, symbol: 'X', quantity, ...more });
/** Each fill as [step, side, quantity, price]. */
export const brieflyFilled = ({ result }) =>
  result.fills.map(({ step, side, quantity, price }) => [step, side, quantity, price]);
export const refused = ({ result }) => result.rejections.map(({ step, cause }) => [step, cause]);
export const buy = order('buy');
export const sell = order('sell');
export const limit = (price) => ({ order_type: 'limit', limit_price: price });
export const stop = (price) => ({ order_type: 'stop', stop_price: price });

export { calling } from './calling';
