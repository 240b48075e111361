import { once } from 'node:events';
import WebSocket from 'ws';
import type { Transport } from '../../connection.ts';

const MAX_MESSAGE_BYTES = 512 * 1024 * 1024;

export interface Handshake {
  headers: Record<string, string>;
  /** Gives the handshake up. */
  signal: AbortSignal;
}

export async function websocketTransport(url: string, { headers, signal }: Handshake): Promise<Transport> {
  const socket = new WebSocket(url, {
    perMessageDeflate: false,
    maxPayload: MAX_MESSAGE_BYTES,
    headers,
  });
  // As with a browser that we start, the connection alone keeps no program running.
  socket.once('upgrade', (response) => response.socket.unref());
  socket.once('unexpected-response', (_, { statusCode }) =>
    socket.emit('error', Object.assign(new Error(`it answered ${statusCode}`), { statusCode })),
  );
  await once(socket, 'open', { signal }).catch((error) => {
    socket.on('error', () => undefined).terminate();
    throw error;
  });
  return {
    send: (message) => socket.send(JSON.stringify(message)),
    listen(onMessage, onClose) {
      socket
        .on('message', (data) => onMessage(JSON.parse(data.toString())))
        .on('close', onClose)
        .on('error', onClose);
    },
    close: () => socket.terminate(),
  };
}
