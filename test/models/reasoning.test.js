// Servers of Chat Completions that want a reply's reasoning back, each in its own way.
import { isDeepStrictEqual } from 'node:util';
import { describe, expect, test } from 'vitest';
import { after, CALL, failing, mock, PROMPT, streaming } from './mock.js';
import { WIRES } from './wire.js';

const { compatible } = WIRES;
const repliesIn = ({ messages }) => messages.filter(({ role }) => role === 'assistant');
const thinking = (deltas, reply = { calls: [CALL] }) =>
  streaming([...deltas.map((delta) => ({ choices: [{ delta }] })), ...compatible.events(reply)]);

describe('DeepSeek', () => {
  const THOUGHT = [{ reasoning_content: '' }, { reasoning_content: 'Save ' }, { reasoning_content: 'first.' }];
  const deepSeek = (message, deltas) => (response, body) =>
    repliesIn(body).every((reply) => reply.reasoning_content)
      ? thinking(deltas)(response)
      : failing(400, { message, type: 'invalid_request_error' })(response);
  const WORDINGS = [
    'The `reasoning_content` in the thinking mode must be passed back to the API.',
    'Missing `reasoning_content` field in the assistant message at message index 2.',
  ];

  test('gets the reasoning of every step back, also in a new process', async () => {
    const first = await mock(compatible, [deepSeek(WORDINGS[0], THOUGHT)]);
    const second = after(await first.ask());
    const third = after(await first.ask(second), {}, second);
    const resumed = await mock(compatible, [deepSeek(WORDINGS[0], THOUGHT)]);
    await resumed.ask(third);
    expect(resumed.requests.map(({ body }) => repliesIn(body).map((reply) => reply.reasoning_content))).toEqual([
      ['Save first.', 'Save first.'],
    ]);
  });

  test.each(WORDINGS)('gets a blank for a reply that has none, once it has said "%s"', async (message) => {
    const { ask, requests, notices } = await mock(compatible, [thinking(THOUGHT), deepSeek(message, [THOUGHT[0]])]);
    const foreign = after({ text: '', calls: [{ id: 'of_another', tool: 'page_read', input: {} }] });
    const ended = [...foreign.turns, { role: 'assistant', text: '(The run ended here.)', calls: [] }, ...PROMPT.turns];
    const prompt = after(await ask(), {}, { ...PROMPT, turns: ended });
    await ask(after(await ask(prompt), {}, prompt));
    expect(requests.slice(2).map(({ body }) => repliesIn(body).map((reply) => reply.reasoning_content))).toEqual([
      [' ', ' ', 'Save first.'],
      [' ', ' ', 'Save first.', ' '],
    ]);
    expect(notices).toEqual([]);
  });

  test('is quoted if a blank does not do', async () => {
    const { failure, requests } = await mock(compatible, [failing(400, { message: WORDINGS[0] })]);
    const { message } = await failure(after({ text: '', calls: [{ id: CALL.id, tool: 'page_read', input: {} }] }));
    expect(message).toMatch(/rejects the request with 400.*must be passed back/);
    expect(requests).toHaveLength(2);
  });
});

describe('OpenRouter', () => {
  const LONG_ID = 'tool_mcp_crm_find_customer_mL716LwhunURIXx4ZUZf';
  const text = (index, more) => ({ type: 'reasoning.text', format: 'anthropic-claude-v1', index, ...more });
  const summary = (words) => ({ type: 'reasoning.summary', format: 'openai-responses-v1', index: 0, summary: words });
  const encrypted = (id) => ({ type: 'reasoning.encrypted', format: 'google-gemini-v1', index: 0, id, data: 'SEALED' });

  test.each([
    [
      'signed text',
      [[text(0, { text: 'Save ', signature: '' })], [text(0, { text: 'it.' })], [text(0, { signature: 'SIGNED' })]],
      [text(0, { text: 'Save it.', signature: 'SIGNED' })],
    ],
    [
      'two blocks',
      [[text(0, { text: 'One.', signature: 'A' })], [text(0, { text: 'Two.' })], [text(0, { signature: 'B' })]],
      [text(0, { text: 'One.', signature: 'A' }), text(0, { text: 'Two.', signature: 'B' })],
    ],
    [
      'a summary and sealed reasoning',
      [[summary('Sav')], [summary('ing.'), encrypted('rs_1')], [encrypted('rs_2')]],
      [summary('Saving.'), encrypted('rs_1'), encrypted('rs_2')],
    ],
    ['the signature of a call', [[encrypted(LONG_ID)]], [encrypted(LONG_ID)]],
    ['an empty list', [[]], []],
  ])('gets %s back as the model made it', async (_, pieces, whole) => {
    const id = whole[0]?.id === LONG_ID ? LONG_ID : CALL.id;
    const deltas = pieces.map((details) => ({ reasoning: details[0]?.text ?? null, reasoning_details: details }));
    const checks = (response, body) => {
      const [{ reasoning_details: details, tool_calls: calls }] = repliesIn(body);
      if (isDeepStrictEqual(details, whole) && calls[0].id === id) thinking([], { text: 'Done.' })(response);
      else failing(400, { message: 'Reasoning details must be preserved in each request.' })(response);
    };
    const reply = await (await mock(compatible, [thinking(deltas, { calls: [{ ...CALL, id }] })])).ask();
    const resumed = await mock(compatible, [checks]);
    expect((await resumed.ask(after(reply))).text).toBe('Done.');
    expect(Object.keys(repliesIn(resumed.requests[0].body)[0]).filter((key) => /reason/.test(key))).toEqual([
      'reasoning_details',
    ]);
  });
});

test('a server that calls it `reasoning`, as Ollama does, gets it back by that name, until it refuses', async () => {
  const refusal = failing(400, { message: "property 'messages.2.assistant.reasoning' is unsupported" });
  const answers = [thinking([{ reasoning: 'Save ' }, { reasoning: 'first.' }]), refusal, { text: 'Done.' }];
  const { ask, requests } = await mock(compatible, answers);
  await ask(after(await ask()));
  const sent = requests.slice(1).map(({ body }) => repliesIn(body)[0]);
  expect(sent.map((reply) => [reply.reasoning, reply.reasoning_content])).toEqual([
    ['Save first.', undefined],
    [undefined, undefined],
  ]);
});
