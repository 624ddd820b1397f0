// Each provider's streaming format, and the requests that it refuses.
import { isOpenRouter, reasons, sign, thinks } from './loop-rules';

const words = (text = '') => text.match(/\S+\s*|\s+/g) ?? [];
const data = (json) => `data: ${JSON.stringify(json)}\n\n`;
const named = (json) => `event: ${json.type}\n${data(json)}`;
const inputText = (input) => (typeof input === 'string' ? input : JSON.stringify(input));
const inputPieces = (input) => inputText(input).match(/.{1,12}/gs) ?? [];

const chat = {
  matches: (path) => path.endsWith('/chat/completions'),
  keyOf: (headers) => headers.authorization?.replace('Bearer ', ''),
  wrongKey: {
    status: 401,
    body: { error: { message: 'Incorrect API key provided', code: 'invalid_api_key' } },
  },
  refuse: (body) =>
    /^kimi-k3/.test(body.model) && 'temperature' in body
      ? 'invalid temperature: only 1 is allowed'
      : undefined,
  stream(
    { text, reasoning, toolCalls, usage, finish, reasoningField = 'reasoning_content', rawUsage },
    { body, headers },
  ) {
    const chunk = (delta, finish_reason = null) =>
      data({ id: 'c1', model: body.model, choices: [{ index: 0, delta, finish_reason }] });
    const counted = rawUsage ?? {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      prompt_tokens_details: { cached_tokens: usage.cached },
    };
    const detail = (fields) =>
      chunk({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...fields }] });
    const details = [
      ...words(reasoning).map((text) => detail({ text })),
      detail({ signature: sign(reasoning) }),
    ];
    const calls = toolCalls.flatMap(({ id, name, input }, index) => {
      const extra_content =
        index === 0 && /^gemini-3/.test(body.model)
          ? { google: { thought_signature: sign('call') } }
          : undefined;
      return [
        { index, id, type: 'function', function: { name, arguments: '' }, extra_content },
        ...inputPieces(input).map((piece) => ({ index, function: { arguments: piece } })),
      ];
    });
    return {
      opening: [
        chunk({ role: 'assistant' }),
        ...words(reasoning).map((word) => chunk({ [reasoningField]: word })),
        ...(isOpenRouter(headers) && body.tools ? details : []),
      ],
      answer: [
        ...words(text).map((content) => chunk({ content })),
        ...calls.map((call) => chunk({ tool_calls: [call] })),
      ],
      closing: [
        chunk({}, finish ?? (calls.length > 0 ? 'tool_calls' : 'stop')),
        ...(body.stream_options?.include_usage && rawUsage !== false
          ? [data({ id: 'c1', choices: [], usage: counted })]
          : []),
        'data: [DONE]\n\n',
      ],
    };
  },
  event: data,
};

const responses = {
  matches: (path) => path.endsWith('/responses'),
  keyOf: chat.keyOf,
  // OpenAI's 401 comes without CORS headers.
  wrongKey: { ...chat.wrongKey, cors: false },
  refuse: (body) =>
    /^gpt-5/.test(body.model) && 'temperature' in body && body.reasoning?.effort !== 'none'
      ? "Unsupported parameter: 'temperature'"
      : undefined,
  stream({ text, reasoning, toolCalls, usage, finish }, { body, number }) {
    const thought = { type: 'reasoning', id: `rs_${number}` };
    const part = { item_id: thought.id, output_index: 0, summary_index: 0 };
    const message = { type: 'message', id: 'msg_1' };
    const response = {
      usage: {
        input_tokens: usage.input,
        input_tokens_details: { cached_tokens: usage.cached },
        output_tokens: usage.output,
      },
      incomplete_details: finish === 'length' ? { reason: 'max_output_tokens' } : null,
    };
    const summary = [
      { type: 'response.reasoning_summary_part.added', ...part },
      ...words(reasoning).map((delta) => ({ type: 'response.reasoning_summary_text.delta', ...part, delta })),
      { type: 'response.reasoning_summary_part.done', ...part },
    ];
    const thinking = [
      { type: 'response.output_item.added', output_index: 0, item: thought },
      ...(reasoning && body.reasoning?.summary ? summary : []),
      {
        type: 'response.output_item.done',
        output_index: 0,
        item: { ...thought, encrypted_content: sign(thought.id) },
      },
    ];
    const saying = [
      { type: 'response.output_item.added', output_index: 1, item: message },
      ...words(text).map((delta) => ({
        type: 'response.output_text.delta',
        item_id: 'msg_1',
        output_index: 1,
        delta,
      })),
      { type: 'response.output_item.done', output_index: 1, item: message },
    ];
    const calls = toolCalls.flatMap(({ id, name, input }, index) => {
      const item = { type: 'function_call', id: `fc_${number}_${index}`, call_id: id, name, arguments: '' };
      const output_index = index + 2;
      return [
        { type: 'response.output_item.added', output_index, item },
        ...inputPieces(input).map((delta) => ({
          type: 'response.function_call_arguments.delta',
          item_id: item.id,
          output_index,
          delta,
        })),
        {
          type: 'response.output_item.done',
          output_index,
          item: { ...item, arguments: inputText(input), status: 'completed' },
        },
      ];
    });
    return {
      opening: [
        { type: 'response.created', response: { id: 'resp_1', created_at: 1, model: body.model } },
        ...(reasons(body) ? thinking : []),
      ].map(named),
      answer: [...(text ? saying : []), ...calls].map(named),
      closing: [{ type: finish === 'length' ? 'response.incomplete' : 'response.completed', response }].map(
        named,
      ),
    };
  },
  event: named,
};

const messages = {
  matches: (path) => path.endsWith('/messages'),
  keyOf: (headers) => headers['x-api-key'],
  wrongKey: {
    status: 401,
    body: { type: 'error', error: { type: 'authentication_error', message: 'invalid x-api-key' } },
  },
  refuse(body, headers) {
    if (headers['anthropic-dangerous-direct-browser-access'] !== 'true')
      return 'the browser-access header is missing';
    if (headers['anthropic-version'] !== '2023-06-01') return 'anthropic-version is missing';
    if (/-5-5/.test(body.model) && ('temperature' in body || /enabled|disabled/.test(body.thinking?.type)))
      return 'not supported by this model';
    if (body.thinking?.budget_tokens >= body.max_tokens) return 'max_tokens must exceed the thinking budget';
    const blank = (part) => part.type === 'text' && !part.text.trim();
    return body.messages.some(({ content }) => content.length === 0 || content.some(blank))
      ? 'messages must not be empty'
      : undefined;
  },
  stream({ text, reasoning, toolCalls, usage, finish }, { body }) {
    const block = (index, content_block, deltas) => [
      { type: 'content_block_start', index, content_block },
      ...deltas.map((delta) => ({ type: 'content_block_delta', index, delta })),
      { type: 'content_block_stop', index },
    ];
    const thinking = block(0, { type: 'thinking', thinking: '' }, [
      ...words(reasoning).map((word) => ({ type: 'thinking_delta', thinking: word })),
      { type: 'signature_delta', signature: sign(reasoning) },
    ]);
    const saying = block(
      1,
      { type: 'text', text: '' },
      words(text).map((word) => ({ type: 'text_delta', text: word })),
    );
    const calls = toolCalls.flatMap(({ id, name, input }, index) =>
      block(
        index + 2,
        { type: 'tool_use', id, name, input: {} },
        inputPieces(input).map((partial_json) => ({ type: 'input_json_delta', partial_json })),
      ),
    );
    // Anthropic counts cached tokens beside the input, not within it.
    const counted = { input_tokens: usage.input - usage.cached, cache_read_input_tokens: usage.cached };
    return {
      opening: [
        {
          type: 'message_start',
          message: { id: 'msg_1', model: body.model, role: 'assistant', usage: counted },
        },
        ...(thinks(body) ? thinking : []),
      ].map(named),
      answer: [...(text ? saying : []), ...calls].map(named),
      closing: [
        {
          type: 'message_delta',
          delta: {
            stop_reason: finish === 'length' ? 'max_tokens' : calls.length > 0 ? 'tool_use' : 'end_turn',
          },
          usage: { output_tokens: usage.output },
        },
        { type: 'message_stop' },
      ].map(named),
    };
  },
  event: named,
};

const gemini = {
  matches: (path) => path.includes(':streamGenerateContent'),
  keyOf: (headers) => headers['x-goog-api-key'],
  wrongKey: {
    status: 400,
    body: {
      error: {
        code: 400,
        message: 'API key not valid.',
        status: 'INVALID_ARGUMENT',
        details: [{ reason: 'API_KEY_INVALID' }],
      },
    },
  },
  refuse: () => undefined,
  stream({ text, reasoning, toolCalls, usage, finish }, { body }) {
    const chunk = (part, more = {}) =>
      data({ candidates: [{ content: { role: 'model', parts: [part] }, ...more.candidate }], ...more.top });
    // Gemini counts thoughts beside the answer, not within it.
    const thoughtsTokenCount = Math.floor(usage.output / 2);
    const usageMetadata = {
      promptTokenCount: usage.input,
      cachedContentTokenCount: usage.cached,
      candidatesTokenCount: usage.output - thoughtsTokenCount,
      thoughtsTokenCount,
    };
    // Its calls have no ids, and only the first of a turn is signed.
    const calls = toolCalls.map(({ name, input }, index) => ({
      functionCall: { name, args: input },
      thoughtSignature: index === 0 ? sign('call') : undefined,
    }));
    const thoughts = body.generationConfig.thinkingConfig?.includeThoughts ? words(reasoning) : [];
    return {
      opening: thoughts.map((word) => chunk({ text: word, thought: true })),
      answer: [...words(text).map((word) => ({ text: word })), ...calls].map((part) => chunk(part)),
      closing: [
        chunk(
          { text: '' },
          {
            candidate: { finishReason: finish === 'length' ? 'MAX_TOKENS' : 'STOP' },
            top: { usageMetadata },
          },
        ),
      ],
    };
  },
  event: data,
};

export const WIRE_FORMATS = { chat, responses, messages, gemini };
