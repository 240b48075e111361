// A model port, and the server on loopback that it talks to.
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { createModel } from '../../src/agent/models/index.ts';
import { listen } from '../support/model.js';

export const KEY = 'sk-test-0123456789';

const tool = (name) => ({
  name,
  description: `The tool ${name}.`,
  inputSchema: { type: 'object', properties: { on: { type: 'string' } } },
});

export const PROMPT = {
  system: 'The rules.',
  tools: [tool('page_act'), tool('page_read')],
  turns: [{ role: 'user', text: 'Save it.' }],
};

export const CALL = { id: 'call_00000001', name: 'page_act', arguments: '{"on":"Save"}' };

/** The prompt after a reply whose calls were all answered, as it comes back from a stored chat. */
export function after({ usage: _, ...reply }, result = {}, prompt = PROMPT) {
  const results = reply.calls.map(({ id, tool }) => ({
    role: 'tool',
    id,
    tool,
    text: 'done',
    failed: false,
    ...result,
  }));
  return JSON.parse(
    JSON.stringify({ ...prompt, turns: [...prompt.turns, { role: 'assistant', ...reply }, ...results] }),
  );
}

/** An answer that streams `events`, and then does `last` to the response. */
export const streaming =
  (events, last = (response) => response.end()) =>
  (response) => {
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(''), () => last(response));
  };

export const failing =
  (status, error, headers = {}) =>
  (response) => {
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(JSON.stringify({ type: 'error', error }));
  };

/** Each of `answers` is a reply for `wire.events`, or a function of the response and the request's body. The last one repeats. */
export async function mock(wire, answers, { choice, sources, patience } = {}) {
  const requests = [];
  const server = await listen(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end();
    const count = requests.push({ path: request.url, headers: request.headers, body: await json(request) });
    const answer = answers[Math.min(count, answers.length) - 1];
    (typeof answer === 'function' ? answer : streaming(wire.events(answer)))(response, requests[count - 1].body);
  });
  onTestFinished(server.close);
  const baseUrl = `${server.origin}/v1`;
  const chosen = { model: wire.model, baseUrl, ...choice };
  const providers = { [chosen.model.split('/')[0]]: { apiKey: KEY } };
  const model = createModel(chosen, { env: {}, providers, ...sources }, { firstWaitMs: 1, ...patience });
  return { ...asker(model), requests, baseUrl, close: server.close };
}

export function asker(model) {
  const deltas = [];
  const notices = [];
  const ask = (prompt = PROMPT, listener = {}) =>
    model.reply(prompt, {
      signal: new AbortController().signal,
      onText: (delta) => deltas.push(delta),
      onNotice: (notice) => notices.push(notice),
      ...listener,
    });
  /** The error that asking must end in. */
  const failure = (...args) =>
    ask(...args).then(
      (reply) => Promise.reject(new Error(`It replied: ${JSON.stringify(reply)}`)),
      (error) => error,
    );
  return { model, ask, failure, deltas, notices };
}
