// Each provider's stream, written out by hand so that a test can break it anywhere.
// `events({ text, calls: [{ id, name, arguments }], end })` takes an `end` of 'stop', 'length' or 'refusal'.

const anthropic = {
  model: 'anthropic/claude-sonnet-4-5',
  path: '/v1/messages',
  keyOf: (headers) => headers['x-api-key'],
  overloaded: { type: 'error', error: { type: 'overloaded_error', message: 'Overloaded' } },
  events({ text, calls = [], end = 'stop', signature }) {
    const blocks = [
      signature && [
        { type: 'thinking', thinking: '' },
        { type: 'signature_delta', signature },
      ],
      text && [
        { type: 'text', text: '' },
        { type: 'text_delta', text },
      ],
      ...calls.map(({ id = '', name, arguments: json }) => [
        { type: 'tool_use', id, name, input: {} },
        { type: 'input_json_delta', partial_json: json },
      ]),
    ].filter(Boolean);
    const reason = { stop: calls.length ? 'tool_use' : 'end_turn', length: 'max_tokens' }[end] ?? end;
    return [
      { type: 'message_start', message: { id: 'msg_1', usage: { input_tokens: 40, cache_read_input_tokens: 60 } } },
      ...blocks.flatMap(([content_block, delta], index) => [
        { type: 'content_block_start', index, content_block },
        { type: 'content_block_delta', index, delta },
        { type: 'content_block_stop', index },
      ]),
      { type: 'message_delta', delta: { stop_reason: reason }, usage: { output_tokens: 7 } },
      { type: 'message_stop' },
    ];
  },
  exchange({ messages }) {
    const blocks = messages.flatMap(({ content }) => content);
    return {
      calls: blocks.filter(({ type }) => type === 'tool_use').map(({ id, name, input }) => ({ id, name, input })),
      answered: blocks.filter(({ type }) => type === 'tool_result').map((block) => block.tool_use_id),
    };
  },
};

const openai = {
  model: 'openai/gpt-5',
  path: '/v1/responses',
  keyOf: (headers) => headers.authorization?.replace('Bearer ', ''),
  overloaded: {
    type: 'error',
    sequence_number: 9,
    error: { type: 'server_error', code: 'server_error', message: 'Overloaded' },
  },
  events({ text, calls = [], end = 'stop', signature }) {
    const items = [
      signature && { type: 'reasoning', id: 'rs_1', encrypted_content: signature, summary: [] },
      text && { type: 'message', id: 'msg_1' },
      ...calls.map(({ id = '', ...call }, at) => ({ type: 'function_call', id: `fc_${at}`, call_id: id, ...call })),
    ].filter(Boolean);
    const reason = { length: 'max_output_tokens', refusal: 'content_filter' }[end];
    const usage = { input_tokens: 100, input_tokens_details: { cached_tokens: 60 }, output_tokens: 7 };
    return [
      { type: 'response.created', response: { id: 'resp_1', created_at: 1, model: 'gpt-5' } },
      ...items.flatMap((item, output_index) => [
        { type: 'response.output_item.added', output_index, item },
        ...(item.type === 'message' ? [{ type: 'response.output_text.delta', item_id: item.id, delta: text }] : []),
        { type: 'response.output_item.done', output_index, item: { ...item, status: 'completed' } },
      ]),
      {
        type: reason ? 'response.incomplete' : 'response.completed',
        response: { usage, incomplete_details: reason && { reason } },
      },
    ];
  },
  exchange: ({ input }) => ({
    calls: input
      .filter(({ type }) => type === 'function_call')
      .map((call) => ({ id: call.call_id, name: call.name, input: JSON.parse(call.arguments) })),
    answered: input.filter(({ type }) => type === 'function_call_output').map((item) => item.call_id),
  }),
};

const google = {
  model: 'google/gemini-3-pro',
  path: '/v1/models/gemini-3-pro:streamGenerateContent?alt=sse',
  keyOf: (headers) => headers['x-goog-api-key'],
  overloaded: { error: { code: 503, status: 'UNAVAILABLE', message: 'Overloaded' } },
  events({ text, calls = [], end = 'stop', signature }) {
    const parts = [
      text && { text },
      ...calls.map(({ id, name, arguments: args }, at) => ({
        functionCall: { id, name, args: parsedIfWhole(args) },
        thoughtSignature: at === 0 ? signature : undefined,
      })),
    ].filter(Boolean);
    const finishReason = { stop: 'STOP', length: 'MAX_TOKENS', refusal: 'SAFETY' }[end] ?? end;
    const usageMetadata = { promptTokenCount: 100, cachedContentTokenCount: 60, candidatesTokenCount: 7 };
    return [
      ...parts.map((part) => ({ candidates: [{ content: { role: 'model', parts: [part] } }] })),
      { candidates: [{ finishReason }], usageMetadata },
    ];
  },
  exchange({ contents }) {
    const parts = contents.flatMap((content) => content.parts);
    return {
      calls: parts.flatMap(({ functionCall: call }) =>
        call ? [{ id: call.id, name: call.name, input: call.args }] : [],
      ),
      answered: parts.flatMap(({ functionResponse }) => functionResponse?.id ?? []),
    };
  },
};

const compatible = {
  model: 'openai-compatible/maker/small',
  path: '/v1/chat/completions',
  keyOf: openai.keyOf,
  overloaded: { error: { code: 503, message: 'Overloaded' } },
  events({ text = [], calls = [], end = 'stop', signature }) {
    const deltas = [
      ...[text].flat().map((content) => ({ content })),
      ...calls.map(({ id, ...call }, index) => ({
        tool_calls: [
          { index, id, function: call, extra_content: signature && { google: { thought_signature: signature } } },
        ],
      })),
    ];
    const usage = { prompt_tokens: 100, prompt_tokens_details: { cached_tokens: 60 }, completion_tokens: 7 };
    return [
      ...deltas.map((delta) => ({ choices: [{ delta }] })),
      { choices: [{ delta: {}, finish_reason: end === 'refusal' ? 'content_filter' : end }], usage },
    ];
  },
  exchange: ({ messages }) => ({
    calls: messages
      .flatMap((message) => message.tool_calls ?? [])
      .map(({ id, function: call }) => ({ id, name: call.name, input: JSON.parse(call.arguments) })),
    answered: messages.flatMap((message) => message.tool_call_id ?? []),
  }),
};

function parsedIfWhole(json) {
  try {
    return JSON.parse(json);
  } catch {
    return json;
  }
}

export const WIRES = { anthropic, openai, google, compatible };
