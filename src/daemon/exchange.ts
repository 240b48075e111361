import { version } from '../../package.json';
import { connectTo } from '../hosts/node/socket.ts';
import type { CallOff, DaemonMessage, DaemonRequest, ReplyTo } from './wire.ts';

/** The daemon answers by the deadline. Past this margin, it is stuck. */
const MARGIN_MS = 700;

export type RoundTrip<Reply> =
  | { reply: Reply }
  /** Nothing reached a page, so the command may be sent again. */
  | { unsent: 'no daemon' | 'local' | 'stuck' | 'called off' }
  | { lost: string };

/** The program that sends a request. */
export interface DaemonSender {
  version: string;
  /** When its process started. */
  since: number;
}

const sender: DaemonSender = { version, since: Date.now() - process.uptime() * 1000 };

export interface CallListener {
  /** Hangs up, which calls the command off. */
  signal?: AbortSignal | undefined;
  emit?(line: string): void;
  /** Input is about to reach the page. */
  onSending?(): void;
}

/** Sends one request to the session's daemon, if one is there. */
export function exchange<R extends DaemonRequest>(
  folder: string,
  request: R,
  timeoutMs: number,
  { signal, emit, onSending }: CallListener,
): Promise<RoundTrip<ReplyTo<R>>> {
  if (signal?.aborted) return Promise.resolve({ unsent: 'called off' });
  return new Promise((resolve) => {
    let result: RoundTrip<ReplyTo<R>> | undefined;
    let timer: NodeJS.Timeout | undefined;
    let sending = false;
    const { socket, say } = connectTo<DaemonMessage<ReplyTo<R>>>(folder, (message) => {
      if ('sending' in message) {
        sending = true;
        onSending?.();
      } else if ('timeoutMs' in message) expect(message.timeoutMs);
      else if ('line' in message) emit?.(message.line);
      else result = 'output' in message ? { reply: message.output } : { unsent: 'local' };
      // Do not wait for the socket to close, which would add a tenth to the client's run time.
      if (result && 'output' in message && !message.ending) finish(result);
    });
    const giveUp = () => {
      result ??= sending ? { lost: 'the daemon stopped answering' } : { unsent: 'stuck' };
      socket.destroy();
    };
    // A `sending` message may be on its way, so keep reading until the daemon closes its side.
    const hangUp = () => {
      expect(Date.now() - request.startedAt);
      say({ calledOff: true } satisfies CallOff);
    };
    const silence = (): RoundTrip<never> => {
      if (signal?.aborted) return sending ? { lost: 'it was called off' } : { unsent: 'called off' };
      return sending ? { lost: 'the daemon ended' } : { unsent: 'no daemon' };
    };
    const expect = (ms: number) => {
      clearTimeout(timer);
      timer = setTimeout(giveUp, request.startedAt + ms + MARGIN_MS - Date.now());
    };
    const finish = (answer: RoundTrip<ReplyTo<R>>) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', hangUp);
      resolve(answer);
    };
    expect(timeoutMs);
    signal?.addEventListener('abort', hangUp);
    say({ ...request, sender });
    socket.on('close', () => finish(result ?? silence()));
  });
}
