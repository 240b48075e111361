// What the client and the daemon say to each other: JSON, one message to a line, one command to a connection.
import { connect } from 'node:net';
import { join } from 'node:path';

export interface Request {
  argv: string[];
  cwd: string;
  /** When the client's process started, which is when the deadline does. */
  startedAt: number;
  /** For a browser that this command may have to start. */
  env: NodeJS.ProcessEnv;
}

export interface Output {
  stdout: string;
  stderr: string;
  exit: number;
}

export type Message =
  /** Input is about to reach the page. From here on, the command must not be sent again. */
  | { sending: true }
  /** The command needs no daemon, and the client is to run it. */
  | { local: true }
  /** With `ending`, the socket closes only when the daemon and its browser have gone. */
  | { output: Output; ending: boolean };

const SOCKET_NAME = 'daemon.sock';
const MAX_SOCKET_PATH_BYTES = 100;

/** The address of a session's socket. A long path does not fit in one, so this may move the process into the folder. */
export function enterSocket(folder: string): string {
  if (process.platform === 'win32')
    return `\\\\.\\pipe\\surefoot-${Buffer.from(folder).toString('base64url').slice(-200)}`;
  const path = join(folder, SOCKET_NAME);
  if (Buffer.byteLength(path) <= MAX_SOCKET_PATH_BYTES) return path;
  process.chdir(folder);
  return SOCKET_NAME;
}

export function hasDaemon(folder: string): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = connect(enterSocket(folder), () => {
      socket.destroy();
      resolve(true);
    });
    socket.on('error', () => resolve(false));
  });
}
