// What the client and the daemon say to each other: JSON, one message to a line, one command to a connection.
import type { Output } from '../commands/output.ts';
import type { SessionCall } from '../hosts/node/session-call.ts';
import type { Result } from '../tools/tool.ts';

/** Where and when a request was made. */
export interface RequestOrigin {
  cwd: string;
  /** When the deadline starts: for a command line, when its process did. */
  startedAt: number;
  /** For a browser that this request may have to start. */
  env: NodeJS.ProcessEnv;
}

export type CommandRequest = RequestOrigin & { argv: string[] };
export type CallRequest = RequestOrigin & { call: SessionCall };
export type DaemonRequest = CommandRequest | CallRequest;
export type ReplyTo<R extends DaemonRequest> = R extends CommandRequest ? Output : Result;

/** All that a client may say after its request. It cannot just close its side, since a pipe on Windows closes as a whole. */
export type CallOff = { calledOff: true };

export type DaemonMessage<Reply> =
  /** Input is about to reach the page. From here on, the command must not be sent again. */
  | { sending: true }
  /** The command needs no daemon, and the client is to run it. */
  | { local: true }
  /** The command has a time of its own, which the client does not know. */
  | { timeoutMs: number }
  | { line: string }
  /** With `ending`, the socket closes only when the daemon and its browser have gone. */
  | { output: Reply; ending: boolean };
