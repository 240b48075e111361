import { on, once } from 'node:events';
import { WebSocket } from 'ws';

/** Sends `[method, params]` calls to a tab in turn, over a connection of their own, and returns their results. */
export async function askTab({ webSocketDebuggerUrl }, ...calls) {
  const socket = new WebSocket(webSocketDebuggerUrl);
  await once(socket, 'open');
  const results = [];
  try {
    for (const [id, [method, params]] of calls.entries()) {
      socket.send(JSON.stringify({ id, method, params }));
      for await (const [data] of on(socket, 'message', { signal: AbortSignal.timeout(120_000) })) {
        const answer = JSON.parse(data);
        if (answer.error) throw new Error(`${method} failed: ${answer.error.message}`);
        if (answer.id === id && results.push(answer.result)) break;
      }
    }
    return results;
  } finally {
    socket.close();
  }
}
