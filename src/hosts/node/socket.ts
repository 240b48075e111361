// The socket of a session's daemon.
import { statSync } from 'node:fs';
import { connect, Socket } from 'node:net';
import { join } from 'node:path';
import { pipeIn } from './named-pipe.ts';

/** What a daemon says of itself, ahead of any queue. */
export interface DaemonStatus {
  url?: string | undefined;
  /** When its first call began, in milliseconds since 1970. */
  since?: number | undefined;
}

export const STATUS_REQUEST = 'status';

const SOCKET_NAME = 'daemon.sock';
const MAX_SOCKET_PATH_BYTES = 100;

/** The address of a session's socket, except on Windows. A long path does not fit in one, and is then relative to the folder. */
export function socketIn(folder: string): string {
  const path = join(folder, SOCKET_NAME);
  return Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES ? path : SOCKET_NAME;
}

/** Identifies the present socket, so that a replacement can be noticed. */
export function socketIdentity(folder: string): number | string | undefined {
  if (process.platform === 'win32') return pipeIn(folder)?.address;
  return statSync(join(folder, SOCKET_NAME), { throwIfNoEntry: false })?.ino;
}

interface Connection {
  socket: Socket;
  say(message: unknown): void;
}

/** Messages are JSON, one to a line. With no daemon there, the socket closes. */
export function connectTo<Message>(folder: string, hear?: (message: Message) => void): Connection {
  const pipe = process.platform === 'win32' ? pipeIn(folder) : undefined;
  const socket = pipe
    ? connect(pipe.address)
    : process.platform === 'win32'
      ? new Socket().destroy()
      : openSocket(folder);
  // A request holds the caller's variables and what is typed, so it waits until the other end has proven itself.
  let held = pipe && '';
  if (pipe) socket.write(`${pipe.password}\n`);
  let received = '';
  socket.setEncoding('utf8').on('data', (chunk: string) => {
    const lines = chunk.split('\n');
    lines[0] = received + lines[0];
    received = lines.pop() as string;
    for (const line of lines) {
      if (held === undefined) hear?.(JSON.parse(line));
      else if (line !== pipe?.countersign) return void socket.destroy();
      else {
        socket.write(held);
        held = undefined;
      }
    }
  });
  // `close` follows every error.
  socket.on('error', () => socket.destroy());
  return {
    socket,
    say(message) {
      const line = `${JSON.stringify(message)}\n`;
      if (held === undefined) socket.write(line);
      else held += line;
    },
  };
}

function openSocket(folder: string): Socket {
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
    const { socket } = connectTo(folder);
    socket.on('connect', () => {
      resolve(true);
      socket.destroy();
    });
    socket.on('close', () => resolve(false));
  });
}

export function askStatus(folder: string, withinMs: number): Promise<DaemonStatus | 'stuck' | 'no daemon'> {
  return new Promise((resolve) => {
    const { socket, say } = connectTo<DaemonStatus>(folder, resolve);
    const timer = setTimeout(() => {
      resolve('stuck');
      socket.destroy();
    }, withinMs);
    say(STATUS_REQUEST);
    // A daemon that has stopped accepting connections ends up with a full backlog.
    socket.on('error', ({ code }: NodeJS.ErrnoException) => code === 'EAGAIN' && resolve('stuck'));
    socket.on('close', () => {
      clearTimeout(timer);
      resolve('no daemon');
    });
  });
}
