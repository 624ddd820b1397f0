import { expect, it } from 'vitest';
import { good as remembering } from '../../testing/livemace/memory';
import { good } from '../../testing/livemace/team';
import { marketOf } from '../../testing/markets';
import { calling, LLM, play } from '../../testing/play';
import { nest } from './nesting';

const SHOWN = ['attempt', 'tool', 'memory', 'routing', 'delegation', 'plan', 'note', 'audit'];

/** Such as "trader(search(memory))". */
function outline(nodes) {
  return nodes
    .filter(({ event }) => SHOWN.includes(event.type))
    .map(({ event, reply, uses, inside, evidence }) => {
      const inner = [outline(uses ?? inside ?? []), evidence?.id].filter(Boolean).join(' ');
      return `${reply?.role ?? event.role ?? event.name ?? event.type}${inner && `(${inner})`}`;
    })
    .join(' ');
}

const turn = (role, ...calls) => ({ type: 'attempt', role, reply: calling(...calls) });
const tool = (name, input = '{}') => ({ type: 'tool', name, input });
const played = async (benchmark, model) =>
  outline(nest((await play(marketOf({ X: [10] }), { benchmark, agent: LLM }, model)).log.events));

it('puts each specialist, and the executor, under a step of the manager', async () => {
  expect((await played('livemace-multi-agent', good)).split(/ (?=manager)/)).toEqual([
    'manager(trading(get_market_snapshot) trading E1)',
    'manager(news(consult_search_agent) news E2)',
    'manager(coder(write_file) coder E3)',
    'manager(analyst E4)',
    'manager(critic E5)',
    'manager(executor(execute_trade) executor)',
  ]);
});

it('puts reads and writes of the memory inside their calls', async () => {
  expect(await played('livemace-memory', remembering)).toContain(
    'trader(memory_search(memory)) trader(memory_add(memory))',
  );
});

it("keeps answers with their turn across the router's turns, and the audit last", () => {
  const events = [
    turn('trader', ['a', {}], ['select_tools', {}], ['b', {}]),
    ...[tool('a'), turn('router'), turn('router'), { type: 'routing' }, tool('select_tools'), tool('b')],
    ...[turn('trader'), { type: 'decision' }, { type: 'audit' }],
  ];
  expect(outline(nest(events))).toBe('trader(a select_tools(router router routing) b) trader audit');
});

it('keeps a failed specialist with its step, and a refused reply of the manager apart', () => {
  const events = [
    turn('manager'),
    { type: 'delegation', role: 'news' },
    turn('news'),
    { type: 'note' },
    turn('manager'),
  ];
  expect(outline(nest(events))).toBe('manager(news note) manager');
});

it("shows a script's own calls where they came", () => {
  const events = [
    ...[tool('a'), turn('one', ['b', { n: 1 }], ['c', {}]), turn('two', ['b', { n: 2 }]), { type: 'note' }],
    ...[tool('b', '{"n":1}'), tool('c', '{ }'), tool('c'), { type: 'memory' }, tool('memory_add')],
  ];
  expect(outline(nest(events))).toBe('a one(b c) two note c memory_add(memory)');
});
