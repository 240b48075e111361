import { expect, onTestFinished, test, vi } from 'vitest';
import { endpointOf } from '../../src/agent/models/endpoint.ts';
import { failing, mock } from './mock.js';
import { WIRES } from './wire.js';

const { anthropic, compatible } = WIRES;
const NONE = { env: {}, providers: {} };

test.each([
  ['gpt-5', undefined, NONE, /is no PROVIDER\/NAME.*anthropic, openai, google, openai-compatible, ollama/],
  ['openai/', undefined, NONE, /is no PROVIDER\/NAME/],
  ['acme/large', undefined, NONE, /no provider "acme"/],
  ['anthropic/claude', undefined, NONE, /ANTHROPIC_API_KEY, or run `surefoot config set providers.anthropic.apiKey`/],
  ['openai/gpt', undefined, { ...NONE, env: { OPENAI_API_KEY: 'hush\nhush' } }, /key in OPENAI_API_KEY has characters/],
  ['openai-compatible/small', undefined, NONE, /needs the address.*--base-url/],
  ['vllm/small', 'localhost:8000', NONE, /starts with http/],
  ['vllm/small', 'http://me:hush@127.0.0.1/v1', NONE, /no password or query/],
  ['vllm/small', 'http://127.0.0.1/v1?key=hush', NONE, /no password or query/],
])('%s at %s is a usage error', (model, baseUrl, sources, words) => {
  expect.assertions(3);
  try {
    endpointOf(model, baseUrl, sources);
  } catch ({ code, message, advice }) {
    expect(code).toBe('usage');
    expect(`${message} ${advice.next}`).toMatch(words);
    expect(`${message} ${advice.next}`).not.toContain('hush');
  }
});

test('an address comes from the flag, the config or the preset, in that order', () => {
  const addressOf = (id, flag, providers = {}) => endpointOf(`${id}/a/b`, flag, { env: {}, providers }).baseUrl;
  expect(['ollama', 'lmstudio', 'llamacpp', 'vllm'].map((id) => addressOf(id))).toEqual(
    [11434, 1234, 8080, 8000].map((port) => `http://127.0.0.1:${port}/v1`),
  );
  const providers = { vllm: { baseUrl: 'http://config.test/v1/' } };
  expect(addressOf('vllm', undefined, providers)).toBe('http://config.test/v1');
  expect(addressOf('vllm', 'http://flag.test', providers)).toBe('http://flag.test');
});

test('a key in the environment comes before one in the config', async () => {
  const { ask, requests } = await mock(anthropic, [{ text: 'Hi.' }], {
    sources: { env: { ANTHROPIC_API_KEY: 'mine\n' } },
  });
  await ask();
  expect(anthropic.keyOf(requests[0].headers)).toBe('mine');
});

test.each(['openai-compatible', 'ollama', 'lmstudio', 'llamacpp', 'vllm'])('%s gets no key of another', async (id) => {
  vi.stubEnv('OPENAI_API_KEY', 'hush');
  onTestFinished(() => vi.unstubAllEnvs());
  const env = { OPENAI_API_KEY: 'hush', ANTHROPIC_API_KEY: 'hush', GOOGLE_GENERATIVE_AI_API_KEY: 'hush' };
  const providers = { openai: { apiKey: 'hush' }, [id]: { apiKey: 'hush', baseUrl: 'http://other.test/v1' } };
  const options = { choice: { model: `${id}/maker/small` }, sources: { env, providers } };
  const { failure, requests } = await mock(compatible, [failing(401, { message: 'Who?' })], options);
  expect((await failure()).advice.next).toContain(`providers.${id}.apiKey`);
  expect(requests).toMatchObject([{ body: { model: 'maker/small' } }]);
  expect(requests[0].headers.authorization).toBeUndefined();
});
