// What the client and the daemon say to each other: JSON, one message to a line, one command to a connection.
import type { BrowserChoice } from '../hosts/node/choice.ts';
import type { Restrictions } from '../hosts/node/settings.ts';
import type { ToolCall } from '../tools/call.ts';
import type { Result } from '../tools/tool.ts';

/** Where and when a request was made. */
export interface RequestOrigin {
  cwd: string;
  /** When the deadline starts: for a command line, when its process did. */
  startedAt: number;
  /** For a browser that this request may have to start. */
  env: NodeJS.ProcessEnv;
}

/** A call, with what the user has chosen for its session. */
export interface SessionCall extends ToolCall {
  browser: BrowserChoice;
  /** A name for a tab of the caller's own, or the id of one that is open. */
  tab?: string | undefined;
  restrictions?: Restrictions | undefined;
}

export type CommandRequest = RequestOrigin & { argv: string[] };
export type CallRequest = RequestOrigin & { call: SessionCall };
export type DaemonRequest = CommandRequest | CallRequest;
export type ReplyTo<R extends DaemonRequest> = R extends CommandRequest ? Output : Result;

export interface Output {
  stdout: string;
  stderr: string;
  exit: number;
}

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
