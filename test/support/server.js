// A server of a test's own, for what the practice site cannot be: one that stores, keeps connections, or has sockets.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { WebSocketServer } from 'ws';

/**
 * `handle` gets `{ method, path, query, body, request, response }`. A string that it returns is sent as a page, and
 * an object as JSON. `onMessage` gets each message of any WebSocket, and that socket. The server ends with the test.
 */
export async function serve(handle, onMessage) {
  const requests = [];
  const server = createServer(async (request, response) => {
    const { pathname: path, searchParams } = new URL(request.url, 'http://localhost');
    if (path === '/favicon.ico') return response.writeHead(204).end();
    const seen = { method: request.method, path, query: Object.fromEntries(searchParams), body: await text(request) };
    requests.push(seen);
    response.setHeader('Access-Control-Allow-Origin', '*');
    const answer = await handle({ ...seen, request, response });
    if (typeof answer === 'string')
      response.setHeader('Content-Type', 'text/html; charset=utf-8').end(`<!doctype html>${answer}`);
    else if (answer && answer !== response)
      response.setHeader('Content-Type', 'application/json').end(JSON.stringify(answer));
  });
  const sockets = new WebSocketServer({ server });
  sockets.on('connection', (socket) => socket.on('message', (message) => onMessage(String(message), socket)));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets.clients) socket.terminate();
    server.close();
    server.closeAllConnections();
  });
  const { port } = server.address();
  return {
    origin: `http://127.0.0.1:${port}`,
    otherOrigin: `http://localhost:${port}`,
    requests,
    writes: () => requests.filter(({ method }) => !/GET|OPTIONS/.test(method)),
    loads: (path) => requests.filter((each) => each.method === 'GET' && each.path === path).length,
  };
}

export const withStatus = (response, status) => Object.assign(response, { statusCode: status });

export const redirect = (response, location) => response.writeHead(303, { location }).end();

/** Chrome does not send a request again once it has had a byte of answer. */
export const breakOff = (response) => void response.socket.end('\0'.repeat(16));
