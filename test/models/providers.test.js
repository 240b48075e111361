import { LLMock } from '@copilotkit/aimock';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createModel } from '../../src/agent/models/index.ts';
import { after, asker, CALL, failing, KEY, mock, PROMPT } from './mock.js';
import { WIRES } from './wire.js';

const { anthropic, openai, google, compatible } = WIRES;
const IMAGE = 'iVBORw0KGgo=';
const SECOND = { id: 'call_00000002', name: 'page_read', arguments: '{}' };

describe.each(Object.entries(WIRES))('%s', (name, wire) => {
  test('goes through a call and an answer with a mock that others wrote', async () => {
    const server = new LLMock({ port: 0, host: '127.0.0.1', chunkSize: 4 });
    server.on({ hasToolResult: true }, { content: 'It is saved now.' });
    server.on({ userMessage: 'Save it.' }, { toolCalls: [CALL], ...(name === 'google' && { finishReason: 'stop' }) });
    const baseUrl = `${await server.start()}/${name === 'google' ? 'v1beta' : 'v1'}`;
    onTestFinished(() => server.stop());
    const providers = { [wire.model.split('/')[0]]: { apiKey: KEY } };
    const { ask, deltas } = asker(createModel({ model: wire.model, baseUrl }, { env: {}, providers }));

    const first = await ask();
    expect(first.calls).toEqual([{ id: expect.any(String), tool: 'page_act', input: { on: 'Save' } }]);
    expect(await ask(after(first))).toMatchObject({ text: 'It is saved now.', calls: [] });
    expect(deltas).toEqual(['It i', 's sa', 'ved ', 'now.']);
    expect(server.getRequests()).toHaveLength(2);
  });

  test('sends one request with the key, reads the usage, and logs nothing', async () => {
    const logs = ['log', 'info', 'warn', 'error'].map((level) => vi.spyOn(console, level));
    onTestFinished(() => vi.restoreAllMocks());
    const { ask, requests, model } = await mock(wire, [{ text: 'Saving.', calls: [CALL] }]);
    expect(await ask()).toMatchObject({ text: 'Saving.', usage: { input: 100, cached: 60, output: 7 } });
    expect(model.name).toBe(wire.model);
    expect(requests.map(({ path, headers }) => [path, wire.keyOf(headers)])).toEqual([[wire.path, KEY]]);
    expect(JSON.stringify(requests[0].body)).toMatch(/The rules\./);
    for (const log of logs) expect(log).not.toHaveBeenCalled();
  });

  test('malformed calls can be answered, and the next request is valid', async () => {
    const calls = [
      { ...CALL, arguments: '{"on":"Sa' },
      { ...CALL, name: 'page_read', arguments: "{'on': 'main',}" },
      { name: 'no such.tool!', arguments: '{}' },
      { id: 'a:0', name: 'page_act', arguments: '[1]' },
    ];
    const { ask, requests } = await mock(wire, [{ calls }]);
    const reply = await ask();
    expect(reply.calls.map(({ tool, input, malformed }) => [tool, input, Boolean(malformed)])).toEqual([
      ['page_act', {}, true],
      ['page_read', { on: 'main' }, false],
      ['no such.tool!', {}, false],
      ['page_act', {}, true],
    ]);

    const next = await ask(after(reply, { failed: true }));
    expect(new Set([...reply.calls, ...next.calls].map(({ id }) => id)).size).toBe(8);
    const { calls: sent, answered } = wire.exchange(requests[1].body);
    expect(answered).toEqual(reply.calls.map(({ id }) => id));
    expect(sent).toEqual(
      reply.calls.map(({ id, input }) => ({ id, input, name: expect.stringMatching(/^[a-z_][\w-]{0,63}$/) })),
    );
    for (const id of answered) expect(id).toMatch(/^[\w-]{8,40}$/);
  });

  test('a reply that the output limit cut runs no call', async () => {
    const { ask } = await mock(wire, [{ calls: [CALL, { ...SECOND, arguments: '' }], end: 'length' }]);
    const { calls } = await ask();
    expect(calls.map(({ malformed }) => malformed)).toEqual(Array(2).fill(expect.stringMatching(/output limit/)));
  });

  test('a signature goes back to the model that made it, and to no other', async () => {
    const { ask, requests } = await mock(wire, [{ text: 'Saving.', calls: [CALL, SECOND], signature: 'SIGNED' }]);
    const reply = await ask();
    await ask(after(reply));
    await ask(after({ ...reply, memo: { ...reply.memo, model: 'other/model' } }));
    await ask(after({ ...reply, text: 'Folded.' }));
    await ask(after({ ...reply, memo: { model: wire.model, content: 'from a later version' } }));
    expect(requests.map(({ body }) => JSON.stringify(body).includes('SIGNED'))).toEqual([
      false,
      true,
      false,
      false,
      false,
    ]);
    for (const { body } of requests.slice(1)) expect(wire.exchange(body).calls).toHaveLength(2);
  });

  test('no message is empty or holds half a character', async () => {
    const { ask, requests } = await mock(wire, [{ text: 'Yes.' }]);
    const called = after({ text: '\n', calls: [{ id: CALL.id, tool: 'page_read', input: {} }] }, { text: '' });
    await ask({
      ...PROMPT,
      turns: [...called.turns, { role: 'assistant', text: '', calls: [] }, { role: 'user', text: '\ud83d' }],
    });
    expect(JSON.stringify(requests[0].body)).not.toMatch(/"(text|content|output)":("(\\n)?"|\[\])|\\ud83d/);
  });

  test('a tool whose name no provider takes can still be called', async () => {
    const prompt = { ...PROMPT, tools: [{ ...PROMPT.tools[0], name: '1 crm/find' }] };
    const answers = [{ text: 'Hello.' }];
    const { ask, requests } = await mock(wire, answers);
    await ask(prompt);
    const [, offered] = /"name":"([^"]+)"/.exec(JSON.stringify(requests[0].body.tools));
    expect(offered).toMatch(/^_1_crm_find_\w+$/);
    answers.push({ calls: [{ ...CALL, name: offered }] });
    expect((await ask(prompt)).calls[0].tool).toBe('1 crm/find');
  });
});

/** The request that follows two calls, each answered with a picture. */
async function secondRequest(wire, choice) {
  const { ask, requests } = await mock(wire, [{ calls: [CALL, SECOND], signature: 'SIGNED' }], { choice });
  await ask(after(await ask(), { image: IMAGE }));
  return requests[1].body;
}

test('Anthropic caches the whole prompt, and gets thinking first and pictures in results', async () => {
  const { system, messages, thinking } = await secondRequest(anthropic);
  const marked = (blocks) => blocks.map((block) => block.cache_control?.type === 'ephemeral');
  expect([system, ...messages.map(({ content }) => content)].map(marked)).toEqual([
    [true],
    [false],
    [false, false, false],
    [false, true],
  ]);
  expect(messages[1].content[0]).toEqual({ type: 'thinking', thinking: '', signature: 'SIGNED' });
  expect(messages[2].content[0].content[1]).toEqual({
    type: 'image',
    source: { type: 'base64', media_type: 'image/png', data: IMAGE },
  });
  expect(thinking).toBeUndefined();
});

test.each(['opus-5-5', 'haiku-5-5', 'mythos-5-1'])('Anthropic is told to drop stale reasoning of %s', async (name) => {
  const { thinking } = await secondRequest(anthropic, { model: `anthropic/claude-${name}` });
  expect(thinking.block_binding).toEqual({ prefix_mismatch_behavior: 'drop_block' });
});

test('OpenAI stores nothing, and gets encrypted reasoning, loose schemas and pictures in results', async () => {
  const { store, include, tools, input } = await secondRequest(openai);
  expect({ store, include }).toEqual({ store: false, include: ['reasoning.encrypted_content'] });
  expect(tools.map(({ strict }) => strict)).toEqual([false, false]);
  expect(input[2]).toMatchObject({ type: 'reasoning', encrypted_content: 'SIGNED' });
  expect(input.at(-1).output[1]).toMatchObject({ type: 'input_image', image_url: `data:image/png;base64,${IMAGE}` });
});

test('Gemini gets the signature on its call, and all results in one turn', async () => {
  const { contents } = await secondRequest(google);
  expect(contents.map(({ role }) => role)).toEqual(['user', 'model', 'user']);
  expect(contents[1].parts.map((part) => part.thoughtSignature)).toEqual(['SIGNED', undefined]);
  expect(contents[2].parts[1].functionResponse.parts).toEqual([{ inlineData: { mimeType: 'image/png', data: IMAGE } }]);
});

test('a call that Gemini could not parse comes back as malformed', async () => {
  const { ask } = await mock(google, [{ end: 'MALFORMED_FUNCTION_CALL' }]);
  expect((await ask()).calls).toMatchObject([{ malformed: 'the call could not be parsed' }]);
});

test('a compatible server gets pictures after the results, and only with vision', async () => {
  const { messages } = await secondRequest(compatible, { vision: true });
  expect(messages.map(({ role }) => role)).toEqual(['system', 'user', 'assistant', 'tool', 'tool', 'user']);
  expect(messages[5].content[1]).toEqual({ type: 'image_url', image_url: { url: `data:image/png;base64,${IMAGE}` } });
  expect(JSON.stringify(await secondRequest(compatible))).not.toContain(IMAGE);
  expect(JSON.stringify(await secondRequest(openai, { vision: false }))).not.toContain(IMAGE);
});

test.each([
  [500, 'image input is not supported - hint: if this is unexpected, you may need to provide the mmproj'],
  [400, 'small is not a multimodal model'],
  [400, 'Model does not support images. Please use a model that does.'],
])('pictures that are refused with %i "%s" are dropped for good', async (status, message) => {
  const answers = [{ calls: [CALL] }, failing(status, { message }), { text: 'Blind.' }];
  const { ask, requests, notices, model } = await mock(compatible, answers, { choice: { vision: true } });
  const prompt = after(await ask(), { image: IMAGE });
  expect(model.sees).toBe(true);
  await ask(prompt);
  await ask(prompt);
  expect(requests.map(({ body }) => JSON.stringify(body).includes(IMAGE))).toEqual([false, true, false, false]);
  expect(notices).toEqual([expect.stringMatching(/takes no pictures/)]);
  expect(model.sees).toBe(false);
});

test.each([
  ['anthropic', 'messages.1.content.0: The block is bound to a different conversation'],
  ['openai', 'The encrypted content for item rs_1 could not be verified.'],
  ['google', 'Corrupted thought signature.'],
])('reasoning that %s refuses is left out', async (name, message) => {
  const answers = [{ calls: [CALL], signature: 'SIGNED' }, failing(400, { message }), { text: 'Done.' }];
  const { ask, requests } = await mock(WIRES[name], answers);
  expect((await ask(after(await ask()))).text).toBe('Done.');
  expect(requests.map(({ body }) => JSON.stringify(body).includes('SIGNED'))).toEqual([false, true, false]);
});
