// A server that treats a long prompt as Ollama does: it drops the oldest messages, says nothing, and counts the rest.
import { countTokens } from 'gpt-tokenizer/encoding/o200k_base';
import { expect, test } from 'vitest';
import { createModel } from '../../src/agent/models/index.ts';
import { serve } from '../support/server.js';
import { rows, runIn } from './chat.js';
import { streaming } from './mock.js';
import { WIRES } from './wire.js';

const STEPS = 8;

/** `answers` has what became of each prompt. `density` is how many tokens its model takes for one of OpenAI's. */
async function startOllama({ length, density = 1, countsCached = true, tellsLength = true }) {
  const ollama = { length, answers: [] };
  const { origin } = await serve(({ path, body, response }) => {
    if (path === '/api/ps') {
      const loaded = [{ name: 'other:latest', context_length: 2048 }];
      if (ollama.answers.length > 0) loaded.push({ name: 'small:latest', context_length: ollama.length });
      return tellsLength ? { models: loaded } : response.writeHead(404).end('404 page not found');
    }
    const { tools, messages } = JSON.parse(body);
    const sizeOf = (...parts) => Math.round(countTokens(JSON.stringify(parts)) * density);
    const [system, ...rest] = messages;
    while (rest.length > 1 && sizeOf(tools, system, rest) > ollama.length) rest.shift();
    const size = sizeOf(tools, system, rest);
    const count = countsCached || ollama.answers.length === 0 ? Math.min(size, ollama.length) : sizeOf(rest.at(-1));
    const id = `call_${String(ollama.answers.length).padStart(8, '0')}`;
    const step = ollama.answers.push({ id, isCut: size > ollama.length || rest.length < messages.length - 1 });
    const calls = step % STEPS ? [{ id, name: 'page_text', arguments: '{}' }] : [];
    const events = WIRES.compatible.events({ text: 'Going on.', calls });
    events.at(-1).usage = { prompt_tokens: count, completion_tokens: 7 };
    streaming(events)(response);
  });
  const model = createModel({ model: 'ollama/small', baseUrl: `${origin}/v1` }, { env: {}, providers: {} });
  ollama.run = async (page = rows(5)) => {
    const events = [];
    const ending = await runIn(() => ({ page, result: rows(150) }), model, { events });
    const ofType = (wanted) => events.filter(({ type }) => type === wanted);
    return {
      ...ending,
      notices: ofType('notice').map(({ message }) => message),
      ran: ofType('call').map(({ call }) => call.id),
    };
  };
  return ollama;
}

test.each([
  [{ length: 4096 }],
  [{ length: 8192 }],
  [{ length: 8192, countsCached: false }],
  [{ length: 12_000, density: 1.6 }],
])('with %j, a run is kept within the context, and the user is told how to raise it', async (settings) => {
  const ollama = await startOllama(settings);
  const { status, notices } = await ollama.run();
  expect(status).toBe('answered');
  expect(ollama.answers.map(({ isCut }) => isCut)).toEqual(Array(STEPS).fill(false));
  expect(notices[0]).toMatch(new RegExp(`holds ${settings.length} tokens.*OLLAMA_CONTEXT_LENGTH`));
});

test('the reply to a first prompt that was cut is not acted on', async () => {
  const ollama = await startOllama({ length: 4096 });
  const { status, ran } = await ollama.run(rows(600));
  const [first, ...later] = ollama.answers;
  expect([status, first.isCut, later.some(({ isCut }) => isCut)]).toEqual(['answered', true, false]);
  expect(ran).toEqual(later.slice(0, -1).map(({ id }) => id));
});

test('a context with no room for the rules and the tools ends the run, until it is raised', async () => {
  const ollama = await startOllama({ length: 1500 });
  expect(await ollama.run()).toMatchObject({
    status: 'failed',
    reason: expect.stringMatching(/does not fit the context of ollama\/small: it holds 1500 tokens/),
    next: expect.stringContaining('OLLAMA_CONTEXT_LENGTH'),
    ran: [],
  });
  expect(ollama.answers).toHaveLength(1);
  ollama.length = 32_768;
  expect(await ollama.run()).toMatchObject({ status: 'answered', notices: [] });
});

test.each([[{}], [{ countsCached: false }], [{ countsCached: false, tellsLength: false }]])(
  'with %j and room enough, there is no alarm',
  async (settings) => {
    const ollama = await startOllama({ length: 32_768, ...settings });
    expect(await ollama.run()).toMatchObject({ status: 'answered', steps: STEPS, notices: [] });
    expect(ollama.answers).toHaveLength(STEPS);
  },
);
