// The socket of a session's daemon.
import { statSync } from 'node:fs';
import { connect, type Socket } from 'node:net';
import { join } from 'node:path';

/** What a daemon says of itself, ahead of any queue. */
export interface DaemonStatus {
  url?: string | undefined;
}

export const STATUS_REQUEST = 'status';

const SOCKET_NAME = 'daemon.sock';
const MAX_SOCKET_PATH_BYTES = 100;

/** The address of a session's socket. A long path does not fit in one, and is then relative to the folder. */
export function socketIn(folder: string): string {
  if (process.platform === 'win32')
    return `\\\\.\\pipe\\surefoot-${Buffer.from(folder).toString('base64url').slice(-200)}`;
  const path = join(folder, SOCKET_NAME);
  return Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES ? path : SOCKET_NAME;
}

/**
 * Identifies the present socket, so that a replacement can be noticed. On Windows a socket is no file, so its folder is
 * used.
 */
export function socketIdentity(folder: string): number | undefined {
  return statSync(process.platform === 'win32' ? folder : join(folder, SOCKET_NAME), { throwIfNoEntry: false })?.ino;
}

export function connectTo(folder: string): Socket {
  const address = socketIn(folder);
  if (address !== SOCKET_NAME) return connect(address);
  const cwd = process.cwd();
  try {
    process.chdir(folder);
    return connect(address);
  } catch {
    // There is no such folder. This fails as any socket does that is not there.
    return connect(join(folder, SOCKET_NAME));
  } finally {
    process.chdir(cwd);
  }
}

export function hasDaemon(folder: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connectTo(folder).on('connect', () => {
      socket.destroy();
      resolve(true);
    });
    socket.on('error', () => resolve(false));
  });
}

export function askStatus(folder: string, withinMs: number): Promise<DaemonStatus | 'stuck' | 'no daemon'> {
  return new Promise((resolve) => {
    let received = '';
    const socket = connectTo(folder).setEncoding('utf8');
    const timer = setTimeout(() => {
      resolve('stuck');
      socket.destroy();
    }, withinMs);
    socket.write(`${JSON.stringify(STATUS_REQUEST)}\n`);
    socket.on('data', (chunk) => {
      received += chunk;
    });
    // A daemon that has stopped accepting connections ends up with a full backlog.
    socket.on('error', ({ code }: NodeJS.ErrnoException) => code === 'EAGAIN' && resolve('stuck'));
    socket.on('close', () => {
      clearTimeout(timer);
      resolve(received.endsWith('\n') ? JSON.parse(received) : 'no daemon');
    });
  });
}
