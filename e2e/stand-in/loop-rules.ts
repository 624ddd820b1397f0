// What each provider demands of a request that goes on with a tool loop.
import { createHash } from 'node:crypto';

/** Holds only for the very text that it was made for. */
export const sign = (text = '') => `sig-${createHash('sha256').update(text).digest('base64url')}`;

export const isOpenRouter = (headers) => 'x-title' in headers;
export const reasons = (body) => body.include?.includes('reasoning.encrypted_content');
export const thinks = (body) => /enabled|adaptive/.test(body.thinking?.type);

function faultInCalls({ messages, tools = [] }) {
  const calls = messages.flatMap(({ toolCalls = [] }) => toolCalls);
  if ([...tools, ...calls.map(({ name }) => name)].some((name) => !/^[\w-]{1,64}$/.test(name)))
    return 'a function name does not match the pattern';
  if (calls.some(({ input }) => input?.constructor !== Object)) return 'arguments must be a JSON object';
  if (new Set(calls.map(({ id }) => id).filter(Boolean)).size < calls.length)
    return 'call ids must be unique';
  const open = new Set();
  for (const { role, id, content, toolCalls = [] } of messages) {
    if (role === 'tool' ? !open.delete(id) : open.size > 0) return 'calls and results do not match';
    if (role === 'assistant' && !content && toolCalls.length === 0) return 'a turn must not be empty';
    for (const call of toolCalls) open.add(call.id);
  }
  return open.size > 0 ? 'a call has no result' : undefined;
}

const FAULT_IN_REASONING = {
  chat({ body, headers }) {
    const turns = body.messages.filter(({ role }) => role === 'assistant');
    const calling = turns.filter(({ tool_calls }) => tool_calls);
    if (/^(deepseek|kimi)/.test(body.model) && body.tools && turns.some((turn) => !turn.reasoning_content))
      return 'reasoning_content must be passed back';
    if (/^groq/.test(body.model) && turns.some((turn) => 'reasoning_content' in turn))
      return "property 'reasoning_content' is unsupported";
    const signed = ({ tool_calls: [first] }) =>
      first.extra_content?.google.thought_signature === sign('call');
    if (/^gemini-3/.test(body.model) && !calling.every(signed)) return 'a call lacks its thought_signature';
    const whole = ({ reasoning_details: details }) =>
      details?.length === 1 && details[0].signature === sign(details[0].text);
    return isOpenRouter(headers) && !calling.every(whole) ? 'reasoning_details must be preserved' : undefined;
  },

  responses({ body }) {
    let reasoned = false;
    for (const { type, role, id, encrypted_content } of body.input) {
      if (type === 'item_reference') return 'items are not persisted when store is false';
      if (type === 'reasoning') reasoned = encrypted_content === sign(id);
      else if (type === 'function_call' && reasons(body) && !reasoned)
        return 'a function_call was provided without its required reasoning item';
      else if (type === 'function_call_output' || role === 'user') reasoned = false;
    }
    return undefined;
  },

  messages({ body }) {
    const signed = ({ content: [first] }) =>
      first.type === 'thinking' && first.signature === sign(first.thinking);
    const calling = body.messages.filter(({ content }) => content.some(({ type }) => type === 'tool_use'));
    return thinks(body) && !calling.every(signed)
      ? 'a turn with tool_use must start with its signed thinking block'
      : undefined;
  },

  gemini({ body, path }) {
    const firsts = body.contents.flatMap(({ parts }) => parts.find(({ functionCall }) => functionCall) ?? []);
    const signed = ({ thoughtSignature }) =>
      [sign('call'), 'skip_thought_signature_validator'].includes(thoughtSignature);
    return path.includes('gemini-3') && !firsts.every(signed)
      ? 'a call lacks its thought_signature'
      : undefined;
  },
};

export function faultInLoop(call) {
  return faultInCalls(call) ?? FAULT_IN_REASONING[call.protocol](call);
}
