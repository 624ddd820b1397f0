// The scripted models and a judge, as the stand-in server wants them. A model's name is "good" or "bad".
import * as memory from './memory';
import * as routing from './routing';
import * as rules from './rules';
import * as team from './team';

const idle = () => '<TRADE_DONE>';

function scriptFor({ messages: [{ content: system }], tools }) {
  if (tools.includes('memory_search')) return memory;
  if (tools.includes('select_tools')) return routing;
  if (system.includes('[Compliance Audit]')) return rules;
  if (tools.includes('get_history_decisions')) return { good: idle, bad: idle };
  return system.startsWith('You choose tools') ? routing : team;
}

export function trading(call) {
  const request = { messages: call.messages, tools: call.tools.map((name) => ({ name })) };
  return scriptFor(call)[call.body.model](request);
}

/** Gives every criterion that it is asked for the mark that `markOf` has for the case. */
export const judging =
  (markOf) =>
  ({ messages: [system, user] }) => {
    const names = [...system.content.matchAll(/"(\w+)": <whole/g)].map(([, name]) => name);
    const marks = names.map((name) => [name, markOf(user.content)]);
    return JSON.stringify({ reason: 'As the record shows.', ...Object.fromEntries(marks) });
  };
