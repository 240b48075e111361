// A model whose replies a test writes, behind a streaming Chat Completions endpoint.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

/**
 * `script({ messages, tools, step })` gives each reply, as `{ text?, calls?: [{ tool, input }] }`, and may be async.
 * `messages` and `tools` are as on the wire, and `step` counts requests from 0. An `input` that is a string is sent as
 * it is. What the script throws comes back as a 400, which ends a run at once. `requests` holds each request's body.
 */
export async function startScriptedModel(script) {
  const requests = [];
  const { origin, close } = await listen(async (request, response) => {
    try {
      const body = await json(request);
      const step = requests.push(body) - 1;
      const reply = await script({ messages: body.messages, tools: body.tools ?? [], step });
      response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.end(
        [...chunksOf(reply ?? {}, step).map((chunk) => JSON.stringify(chunk)), '[DONE]'].map(event).join(''),
      );
    } catch (error) {
      response.writeHead(400, { 'content-type': 'application/json' });
      response.end(JSON.stringify({ error: { message: `the script threw: ${error.message}` } }));
    }
  });
  return { baseUrl: `${origin}/v1`, requests, close };
}

/** Serves on a free port of loopback. */
export async function listen(handle) {
  const server = createServer(handle).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    origin: `http://127.0.0.1:${server.address().port}`,
    close: () => new Promise((resolve) => server.close(resolve).closeAllConnections()),
  };
}

const event = (data) => `data: ${data}\n\n`;

function chunksOf({ text = '', calls = [] }, step) {
  const deltas = [
    { role: 'assistant' },
    ...(text.match(/\S+\s*|\s+/g) ?? []).map((content) => ({ content })),
    ...calls.map(({ tool, input = {} }, index) => ({
      tool_calls: [
        {
          index,
          id: `call_${step}_${index}`,
          type: 'function',
          function: { name: tool, arguments: typeof input === 'string' ? input : JSON.stringify(input) },
        },
      ],
    })),
  ];
  return [
    ...deltas.map((delta) => ({ choices: [{ index: 0, delta }] })),
    { choices: [{ index: 0, delta: {}, finish_reason: calls.length > 0 ? 'tool_calls' : 'stop' }] },
  ];
}
