import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { ContextOverflow } from '../../src/agent/model.ts';
import { CALL, failing, KEY, mock, PROMPT, streaming } from './mock.js';
import { WIRES } from './wire.js';

const { anthropic, google, compatible } = WIRES;
const GOOD = { text: 'Saving.', calls: [CALL] };
const keepOpen = () => undefined;

describe.each(Object.entries(WIRES))('%s', (_, wire) => {
  // It holds a whole call, which must not be taken.
  const unfinished = wire.events({ text: 'Void.', calls: [{ ...CALL, name: 'page_read' }] }).slice(0, -1);

  test.each([
    ['is cut', streaming(unfinished, (response) => response.destroy())],
    ['ends with no finish', streaming(unfinished)],
    ['reports an error midway', streaming([...unfinished, wire.overloaded])],
    ['reports an error at once', streaming([wire.overloaded])],
    ['holds something that is no JSON', streaming(unfinished, (response) => response.end('data: {"cho\n\n'))],
    ['never starts', (response) => response.destroy()],
    ['is overloaded', failing(529, wire.overloaded.error)],
  ])('a reply that %s is asked for again, a few times', async (_, broken) => {
    const mended = await mock(wire, [broken, GOOD]);
    expect(await mended.ask()).toMatchObject({ text: 'Saving.', calls: [{ tool: 'page_act' }] });
    expect(mended.notices).toEqual([expect.stringMatching(/trying again/)]);
    expect(mended.requests[1].body).toEqual(mended.requests[0].body);

    const hopeless = await mock(wire, [broken]);
    const { code, message } = await hopeless.failure();
    expect([code, message]).toEqual(['failed', expect.stringContaining(`(tried ${hopeless.requests.length} times)`)]);
    expect([4, 6]).toContain(hopeless.requests.length);
  });

  test.each([
    ['before its headers', keepOpen],
    ['midway', streaming(unfinished, keepOpen)],
  ])('a reply that stalls %s is given up', async (_, stalled) => {
    const { failure } = await mock(wire, [stalled], { patience: { silenceMs: 100 } });
    expect((await failure()).message).toBe(`${wire.model} fell silent (tried 2 times)`);
  });

  test('half an answer is no answer', async () => {
    const { failure } = await mock(wire, [{ text: 'The total is 12', end: 'length' }]);
    expect((await failure()).message).toMatch(/reached its output limit/);
  });

  test('a refusal ends it, with its calls unrun', async () => {
    const { failure, requests } = await mock(wire, [{ text: 'I will not.', calls: [CALL], end: 'refusal' }]);
    expect((await failure()).message).toBe(`${wire.model} declined to answer: "I will not."`);
    expect(requests).toHaveLength(1);
  });

  test('an abort closes the connection, before the headers and midway', async () => {
    for (const isMidway of [false, true]) {
      const stop = new AbortController();
      let closed;
      const answer = (response) => {
        closed = once(response, 'close');
        if (isMidway) streaming(unfinished, keepOpen)(response);
        else stop.abort();
      };
      const { failure, notices } = await mock(wire, [answer]);
      expect((await failure(PROMPT, { signal: stop.signal, onText: () => stop.abort() })).code).toBe('timeout');
      await closed;
      expect(notices).toEqual([]);
    }
  });

  test.each([400, 401, 403, 404, 429, 500])('a key that comes back in a %i is not shown', async (status) => {
    const { failure, notices } = await mock(wire, [failing(status, { type: 'x', message: `Bad: ${KEY}\n\u001b[2J` })]);
    const { message, advice } = await failure();
    const shown = [message, advice.next, ...notices].join(' ');
    for (const forbidden of [KEY, '\n', '\u001b']) expect(shown).not.toContain(forbidden);
  });

  test('a redirect is not followed', async () => {
    const elsewhere = await mock(wire, [GOOD]);
    const { failure } = await mock(wire, [failing(307, {}, { location: elsewhere.baseUrl })]);
    expect((await failure()).message).toMatch(/redirects elsewhere/);
    expect(elsewhere.requests).toEqual([]);
  });

  test('a refused connection names the address', async () => {
    const { failure, close, baseUrl } = await mock(wire, []);
    await close();
    expect((await failure()).message).toContain(`cannot connect to ${baseUrl}`);
  });
});

const quota = (quotaId) => ({
  code: 429,
  status: 'RESOURCE_EXHAUSTED',
  message: 'You exceeded your current quota, please check your plan and billing details.',
  details: [{ violations: [{ quotaId }] }, { retryDelay: '34s' }],
});

test.each([
  [
    'anthropic',
    401,
    { type: 'authentication_error', message: 'invalid x-api-key' },
    /accept the key in providers.anthropic/,
  ],
  ['openai', 401, { code: 'invalid_api_key', message: 'Incorrect API key provided: sk-te***6789' }, /apiKey$/],
  ['google', 400, { code: 400, status: 'INVALID_ARGUMENT', message: 'API key not valid.' }, /accept the key/],
  ['anthropic', 400, { type: 'invalid_request_error', message: 'Your credit balance is too low' }, /used up/],
  [
    'anthropic',
    429,
    { type: 'rate_limit_error', message: '', details: { error_code: 'enforced_spend_limit_reached' } },
    /used up/,
  ],
  ['openai', 429, { code: 'insufficient_quota', message: 'You exceeded your current quota' }, /used up/],
  ['google', 429, quota('GenerateRequestsPerDayPerProjectPerModel'), /used up/],
  ['anthropic', 404, { type: 'not_found_error', message: 'model: claude' }, /does not know the model/],
  ['openai', 400, { code: 'model_not_found', message: 'It does not exist.' }, /does not know the model "gpt-5"/],
  ['openai', 400, { code: 'invalid_prompt', message: 'It was flagged.' }, /declined to answer: "It was flagged."/],
  ['compatible', 400, 'a bare string', /rejects the request with 400.*a bare string/],
  ['compatible', 200, 'Unexpected endpoint or method.', /not answer with a model's stream.*Unexpected endpoint/],
])('%s: %i %j is not tried again', async (name, status, error, message) => {
  const { failure, requests } = await mock(WIRES[name], [failing(status, error)]);
  expect((await failure()).message).toMatch(message);
  expect(requests).toHaveLength(1);
});

test.each([
  ['anthropic', 400, 'prompt is too long: 200082 tokens > 200000 maximum'],
  ['anthropic', 413, 'Request exceeds the maximum allowed number of bytes.'],
  ['openai', 400, 'Your input exceeds the context window of this model.'],
  ['openai', 429, 'Request too large for gpt-5 on tokens per min (TPM): Limit 30000, Requested 41000.'],
  ['google', 400, 'The input token count (1196265) exceeds the maximum number of tokens allowed (1048575).'],
  ['compatible', 400, 'request (9000 tokens) exceeds the available context size (8192 tokens), try increasing it'],
  ['compatible', 500, 'Context size has been exceeded.'],
  ['compatible', 400, 'the prompt is longer than the context length currently available to the model'],
  ['compatible', 400, 'the input length exceeds the context length'],
  ['compatible', 400, "This model's maximum context length is 4096 tokens. However, your prompt contains more."],
  ['compatible', 400, 'Trying to keep the first 15857 tokens when context the overflows.'],
  ['compatible', 200, 'Cannot truncate prompt with n_keep (15028) >= n_ctx (7424)'],
])('%s: %i "%s" is an overflow', async (name, status, message) => {
  const { failure, requests } = await mock(WIRES[name], [failing(status, { message })]);
  expect(await failure()).toBeInstanceOf(ContextOverflow);
  expect(requests).toHaveLength(1);
});

test('an overflow within a stream is one too', async () => {
  for (const [wire, answer] of [
    [compatible, streaming([{ error: { message: 'Context size has been exceeded.' } }])],
    [compatible, streaming([{ error: 'Trying to keep the first 9 tokens when context the overflows.' }])],
    [anthropic, { text: 'Half', end: 'model_context_window_exceeded' }],
  ]) {
    expect(await (await mock(wire, [answer])).failure()).toBeInstanceOf(ContextOverflow);
  }
});

const limited = (headers) => failing(429, { message: 'Slow down.' }, headers);

test.each([
  ['seconds', compatible, limited({ 'retry-after': '30' }), '30 s'],
  ['milliseconds', compatible, limited({ 'retry-after-ms': '45000', 'retry-after': '1' }), '45 s'],
  [
    'a date',
    anthropic,
    limited({ date: 'Mon, 01 Jan 2024 00:00:00 GMT', 'retry-after': 'Mon, 01 Jan 2024 00:01:30 GMT' }),
    '90 s',
  ],
  ['the body', google, failing(429, quota('GenerateRequestsPerMinutePerProjectPerModel')), '34 s'],
])('a wait given in %s is kept, until an abort ends it', async (_, wire, answer, wait) => {
  const { failure, requests } = await mock(wire, [answer, GOOD]);
  const stop = new AbortController();
  const notices = [];
  const onNotice = (notice) => notices.push(notice) && setTimeout(() => stop.abort(), 100);
  expect((await failure(PROMPT, { signal: stop.signal, onNotice })).code).toBe('timeout');
  expect(notices).toEqual([`${wire.model} is at its rate limit; trying again in ${wait}`]);
  expect(requests).toHaveLength(1);
});

test('a rate limit passes, whatever its header holds', async () => {
  const waits = ['0.01', 'soon', 'Mon, 01 Jan 2024 00:00:00 GMT'].map((wait) => limited({ 'retry-after': wait }));
  expect((await (await mock(compatible, [...waits, GOOD])).ask()).text).toBe('Saving.');
});

test('a long wait is left to the user', async () => {
  const { failure } = await mock(compatible, [limited({ 'retry-after': '3600' })]);
  expect((await failure()).message).toMatch(/rate limit, and asks for a wait of 60 min$/);
});

test('nothing is sent after an abort', async () => {
  const { failure, requests } = await mock(compatible, [GOOD]);
  expect((await failure(PROMPT, { signal: AbortSignal.abort() })).code).toBe('timeout');
  expect(requests).toEqual([]);
});

test('a reply without end is cut', async () => {
  const endless = streaming(compatible.events({ text: Array(50).fill('la '.repeat(3000)) }).slice(0, -1), keepOpen);
  expect((await (await mock(compatible, [endless])).failure()).message).toMatch(/output limit/);
});

test("a server's own word for the end counts only if it is a good one", async () => {
  const { ask } = await mock(compatible, [
    { text: 'Half', end: 'abort' },
    { text: 'Whole.', end: 'eos' },
  ]);
  expect((await ask()).text).toBe('Whole.');
});
