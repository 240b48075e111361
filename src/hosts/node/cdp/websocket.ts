import { once } from 'node:events';
import WebSocket from 'ws';
import type { Transport } from '../../connection.ts';

const MAX_MESSAGE_BYTES = 512 * 1024 * 1024;

export async function websocketTransport(url: string, timeoutMs: number): Promise<Transport> {
  const socket = new WebSocket(url, {
    perMessageDeflate: false,
    maxPayload: MAX_MESSAGE_BYTES,
    handshakeTimeout: Math.max(1, timeoutMs),
  });
  // As with a browser that we start, the connection alone keeps no program running.
  socket.once('upgrade', (response) => response.socket.unref());
  await once(socket, 'open');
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
