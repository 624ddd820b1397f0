// Reads each provider's request as one list of `{ role, content }`. An assistant's turn may have
// `toolCalls: [{ id, name, input }]`, and a tool's result has the `id` of its call.

const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('');

const turn = (role, content, toolCalls = []) => ({
  role,
  content: textOf(content),
  ...(toolCalls.length > 0 && { toolCalls }),
});
const result = (id, content) => ({ role: 'tool', id, content: textOf(content) });

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Anthropic and Gemini put results inside a user's turn. */
function turnsOf(role, parts, calls, results) {
  return results.length > 0 && !textOf(parts) ? results : [...results, turn(role, parts, calls)];
}

export const CONVERSATIONS = {
  chat: (body) => ({
    tools: body.tools?.map((tool) => tool.function.name),
    messages: body.messages.map(({ role, content, tool_calls, tool_call_id }) =>
      role === 'tool'
        ? result(tool_call_id, content)
        : turn(
            role,
            content,
            tool_calls?.map(({ id, function: call }) => ({
              id,
              name: call.name,
              input: parsed(call.arguments),
            })),
          ),
    ),
  }),

  responses(body) {
    const messages = [];
    for (const { type, role, content, call_id: id, name, output, arguments: input } of body.input) {
      if (type === 'function_call') {
        const { content = '', toolCalls = [] } = messages.at(-1)?.role === 'assistant' ? messages.pop() : {};
        messages.push(turn('assistant', content, [...toolCalls, { id, name, input: parsed(input) }]));
      } else if (type === 'function_call_output') messages.push(result(id, output));
      else if (role) messages.push(turn(role === 'developer' ? 'system' : role, content));
    }
    return { tools: body.tools?.map(({ name }) => name), messages };
  },

  messages: (body) => ({
    tools: body.tools?.map(({ name }) => name),
    messages: [...(body.system ? [{ role: 'system', content: body.system }] : []), ...body.messages].flatMap(
      ({ role, content }) =>
        turnsOf(
          role,
          content,
          content
            .filter(({ type }) => type === 'tool_use')
            .map(({ id, name, input }) => ({ id, name, input })),
          content
            .filter(({ type }) => type === 'tool_result')
            .map((part) => result(part.tool_use_id, part.content)),
        ),
    ),
  }),

  gemini: (body) => ({
    tools: body.tools?.[0].functionDeclarations.map(({ name }) => name),
    messages: [
      ...(body.systemInstruction ? [{ role: 'system', ...body.systemInstruction }] : []),
      ...body.contents,
    ].flatMap(({ role, parts }) =>
      turnsOf(
        role === 'model' ? 'assistant' : role,
        parts.filter(({ thought }) => !thought),
        parts.flatMap(({ functionCall: call }) =>
          call ? { id: call.id, name: call.name, input: call.args } : [],
        ),
        parts.flatMap(({ functionResponse: answer }) =>
          answer ? result(answer.id, answer.response.content) : [],
        ),
      ),
    ),
  }),
};
