// The thin client. It runs on every command, so it only carries the command line to a daemon that is already there.
// Everything else, parsing included, is loaded when that is not enough.

import type { Output } from '../commands/output.ts';
import { DEFAULT_TIMEOUT_MS, parseDuration } from '../contracts/deadline.ts';
import { type CallListener, exchange, type RoundTrip } from '../daemon/exchange.ts';
import type { CommandRequest } from '../daemon/wire.ts';
import { ownEnvironment } from '../hosts/node/environment.ts';
import { homeFolder, SESSION_NAME, sessionFolder } from '../hosts/node/home.ts';
import { asTyped } from './git-bash.ts';
import { hasLeft, print, type WriteError } from './print.ts';

/**
 * Commands that skip the daemon, since they must work while it is stuck or may ask at the terminal. Any other command
 * that happens to contain such a word just takes the slower path.
 */
const COLD_WORDS =
  /^(mcp|doctor|session|profile|help|--help|run|chat|trace|config|secret|approvals|confirm|batch|worker|stop)$/;

function flagValue(argv: string[], name: string): string | undefined {
  const end = argv.indexOf('--');
  const at = argv.findIndex(
    (word, index) => (end < 0 || index < end) && (word === name || word.startsWith(`${name}=`)),
  );
  return argv[at] === name ? argv[at + 1] : argv[at]?.slice(name.length + 1);
}

async function tryDaemon(request: CommandRequest): Promise<RoundTrip<Output>> {
  const session = flagValue(request.argv, '--session') ?? (process.env.SUREFOOT_SESSION || 'default');
  const timeout = flagValue(request.argv, '--timeout');
  if (!SESSION_NAME.test(session) || request.argv.some((word) => COLD_WORDS.test(word))) return { unsent: 'local' };
  return exchange(
    sessionFolder(homeFolder(process.env), session),
    request,
    timeout === undefined ? DEFAULT_TIMEOUT_MS : parseDuration(timeout),
    listener,
  );
}

let printed: Promise<unknown> = Promise.resolve();
let sent = false;
let unwritten: WriteError | undefined;

const listener: CallListener & { onUnwritten(error: WriteError): void } = {
  /** A streaming command ends once its output cannot be written. */
  emit(line) {
    printed = printed.then(async () => {
      const error = await print(1, `${line}\n`);
      if (error) await leave({ stdout: line, stderr: '', exit: 0 }, error);
    });
  },
  onSending() {
    sent = true;
  },
  onUnwritten(error) {
    unwritten ??= error;
  },
};

async function leave(output: Output, error: WriteError | undefined): Promise<never> {
  const { stderr, exit } =
    error && !hasLeft(error) ? (await import('./cold.ts')).outputOfUnwritten(output, error, sent) : output;
  await print(2, stderr);
  process.exit(exit);
}

/**
 * The current folder, or nothing if it has been deleted. The process then moves to another, since `require` needs one.
 */
function workingFolder(): string | undefined {
  try {
    return process.cwd();
  } catch {
    process.chdir(__dirname);
    return undefined;
  }
}

async function main(): Promise<Output> {
  const startedAt = Date.now() - process.uptime() * 1000;
  const cwd = workingFolder();
  const env = ownEnvironment();
  const request = { argv: asTyped(process.argv.slice(2), env), cwd: process.cwd(), startedAt, env };
  if (!cwd) return (await import('./cold.ts')).runWithoutFolder(request, listener);
  // A bad --timeout is for the full parser to explain.
  const first = await tryDaemon(request).catch((): RoundTrip<Output> => ({ unsent: 'no daemon' }));
  return 'reply' in first ? first.reply : (await import('./cold.ts')).runCold(request, first, listener);
}

void main().then(async (output) => {
  await printed;
  await leave(output, (await print(1, output.stdout)) ?? unwritten);
});
