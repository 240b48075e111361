import { connect } from 'node:net';
import { enterSocket, type Message, type Output, type Request } from '../daemon/wire.ts';

/** The daemon answers by the deadline. Past this margin, it is stuck. */
const MARGIN_MS = 700;

export type Exchange =
  | { output: Output }
  /** Nothing reached a page, so the command may be sent again. */
  | { unsent: 'no daemon' | 'local' | 'stuck' }
  | { lost: string };

/** Sends one command to the session's daemon, if one is there. */
export function exchange(folder: string, request: Request, timeoutMs: number): Promise<Exchange> {
  return new Promise((resolve) => {
    let result: Exchange | undefined;
    let sending = false;
    let received = '';
    const socket = connect(enterSocket(folder));
    const timer = setTimeout(
      () => {
        result ??= sending ? { lost: 'the daemon stopped answering' } : { unsent: 'stuck' };
        socket.destroy();
      },
      request.startedAt + timeoutMs + MARGIN_MS - Date.now(),
    );
    const finish = (answer: Exchange) => {
      clearTimeout(timer);
      resolve(answer);
    };
    socket.setEncoding('utf8');
    socket.write(`${JSON.stringify(request)}\n`);
    socket.on('data', (chunk: string) => {
      const lines = chunk.split('\n');
      lines[0] = received + lines[0];
      received = lines.pop() as string;
      for (const message of lines.map((line): Message => JSON.parse(line))) {
        if ('sending' in message) sending = true;
        else result = 'output' in message ? message : { unsent: 'local' };
        // Closing a socket in good order takes the client a tenth of its life.
        if ('output' in message && !message.ending) finish(message);
      }
    });
    // `close` follows every error, and says all that matters.
    socket.on('error', () => socket.destroy());
    socket.on('close', () => finish(result ?? (sending ? { lost: 'the daemon ended' } : { unsent: 'no daemon' })));
  });
}
