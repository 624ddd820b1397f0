// Each provider's streaming format, and the requests that it refuses.

const words = (text = '') => text.match(/\S+\s*|\s+/g) ?? [];
const data = (json) => `data: ${JSON.stringify(json)}\n\n`;
const named = (json) => `event: ${json.type}\n${data(json)}`;
const textOf = (content) =>
  typeof content === 'string' ? content : content.map((part) => part.text).join('');

const chat = {
  matches: (path) => path.endsWith('/chat/completions'),
  keyOf: (headers) => headers.authorization?.replace('Bearer ', ''),
  messagesOf: (body) => body.messages.map(({ role, content }) => ({ role, content: textOf(content) })),
  wrongKey: {
    status: 401,
    body: { error: { message: 'Incorrect API key provided', code: 'invalid_api_key' } },
  },
  refuse: (body) =>
    /^kimi-k3/.test(body.model) && 'temperature' in body
      ? 'invalid temperature: only 1 is allowed'
      : undefined,
  stream({ text, reasoning, usage, finish = 'stop', reasoningField = 'reasoning_content', rawUsage }, body) {
    const chunk = (delta, finish_reason = null) =>
      data({ id: 'c1', model: body.model, choices: [{ index: 0, delta, finish_reason }] });
    const counted = rawUsage ?? {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      prompt_tokens_details: { cached_tokens: usage.cached },
    };
    return {
      opening: [
        chunk({ role: 'assistant' }),
        ...words(reasoning).map((word) => chunk({ [reasoningField]: word })),
      ],
      answer: words(text).map((content) => chunk({ content })),
      closing: [
        chunk({}, finish),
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
  messagesOf: (body) =>
    body.input.map(({ role, content }) => ({
      role: role === 'developer' ? 'system' : role,
      content: textOf(content),
    })),
  // OpenAI's 401 comes without CORS headers.
  wrongKey: { ...chat.wrongKey, cors: false },
  refuse: (body) =>
    /^gpt-5/.test(body.model) && 'temperature' in body && body.reasoning?.effort !== 'none'
      ? "Unsupported parameter: 'temperature'"
      : undefined,
  stream({ text, reasoning, usage, finish }, body) {
    const thought = { type: 'reasoning', id: 'rs_1' };
    const part = { item_id: 'rs_1', output_index: 0, summary_index: 0 };
    const message = { type: 'message', id: 'msg_1' };
    const response = {
      usage: {
        input_tokens: usage.input,
        input_tokens_details: { cached_tokens: usage.cached },
        output_tokens: usage.output,
      },
      incomplete_details: finish === 'length' ? { reason: 'max_output_tokens' } : null,
    };
    const thinking = [
      { type: 'response.output_item.added', output_index: 0, item: thought },
      { type: 'response.reasoning_summary_part.added', ...part },
      ...words(reasoning).map((delta) => ({ type: 'response.reasoning_summary_text.delta', ...part, delta })),
      { type: 'response.reasoning_summary_part.done', ...part },
      { type: 'response.output_item.done', output_index: 0, item: thought },
    ];
    return {
      opening: [
        { type: 'response.created', response: { id: 'resp_1', created_at: 1, model: body.model } },
        ...(reasoning && body.reasoning?.summary ? thinking : []),
      ].map(named),
      answer: [
        { type: 'response.output_item.added', output_index: 1, item: message },
        ...words(text).map((delta) => ({
          type: 'response.output_text.delta',
          item_id: 'msg_1',
          output_index: 1,
          delta,
        })),
      ].map(named),
      closing: [
        { type: 'response.output_item.done', output_index: 1, item: message },
        { type: finish === 'length' ? 'response.incomplete' : 'response.completed', response },
      ].map(named),
    };
  },
  event: named,
};

const messages = {
  matches: (path) => path.endsWith('/messages'),
  keyOf: (headers) => headers['x-api-key'],
  messagesOf: (body) =>
    [...(body.system ? [{ role: 'system', content: body.system }] : []), ...body.messages].map(
      ({ role, content }) => ({ role, content: textOf(content) }),
    ),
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
    return body.messages.some(({ content }) => !textOf(content)) ? 'messages must not be empty' : undefined;
  },
  stream({ text, reasoning, usage, finish }, body) {
    const block = (index, type, content) => [
      { type: 'content_block_start', index, content_block: { type, [type]: '' } },
      ...words(content).map((word) => ({
        type: 'content_block_delta',
        index,
        delta: { type: `${type}_delta`, [type]: word },
      })),
      { type: 'content_block_stop', index },
    ];
    // Anthropic counts cached tokens beside the input, not within it.
    const counted = { input_tokens: usage.input - usage.cached, cache_read_input_tokens: usage.cached };
    return {
      opening: [
        {
          type: 'message_start',
          message: { id: 'msg_1', model: body.model, role: 'assistant', usage: counted },
        },
        ...(reasoning && body.thinking ? block(0, 'thinking', reasoning) : []),
      ].map(named),
      answer: block(1, 'text', text).map(named),
      closing: [
        {
          type: 'message_delta',
          delta: { stop_reason: finish === 'length' ? 'max_tokens' : 'end_turn' },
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
  messagesOf: (body) =>
    [
      ...(body.systemInstruction ? [{ role: 'system', ...body.systemInstruction }] : []),
      ...body.contents,
    ].map(({ role, parts }) => ({
      role: role === 'model' ? 'assistant' : role,
      content: textOf(parts),
    })),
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
  stream({ text, reasoning, usage, finish }, body) {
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
    const thoughts = body.generationConfig.thinkingConfig?.includeThoughts ? words(reasoning) : [];
    return {
      opening: thoughts.map((word) => chunk({ text: word, thought: true })),
      answer: words(text).map((word) => chunk({ text: word })),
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
