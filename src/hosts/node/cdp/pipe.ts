import type { Readable, Writable } from 'node:stream';
import type { Transport } from '../../connection.ts';

/** `--remote-debugging-pipe`: JSON messages, each ended by a zero byte. */
export function pipeTransport(toBrowser: Writable, fromBrowser: Readable): Transport {
  return {
    send: (message) => toBrowser.write(`${JSON.stringify(message)}\0`),
    listen(onMessage, onClose) {
      let pending = '';
      fromBrowser.setEncoding('utf8').on('data', (chunk: string) => {
        const messages = chunk.split('\0');
        messages[0] = pending + messages[0];
        pending = messages.pop() as string;
        for (const message of messages) onMessage(JSON.parse(message));
      });
      fromBrowser.on('close', onClose).on('error', onClose);
      toBrowser.on('error', onClose);
    },
    close: () => toBrowser.end(),
  };
}
