// The thin client. It runs on every command, so it only carries the command line to a daemon that is already there.
// Everything else, parsing included, is loaded when that is not enough.
import { writeSync } from 'node:fs';
import { DEFAULT_TIMEOUT_MS, parseDuration } from '../contracts/deadline.ts';
import { type Exchange, exchange } from '../daemon/exchange.ts';
import type { CommandRequest, Output } from '../daemon/wire.ts';
import { homeFolder, SESSION_NAME, sessionFolder } from '../hosts/node/home.ts';

/**
 * These must work beside a daemon that is stuck, or may ask at the terminal. A command that only holds such a word just
 * takes the slower way.
 */
const COLD_WORDS =
  /^(mcp|doctor|session|profile|help|--help|run|chat|trace|config|secret|approvals|confirm|batch|worker)$/;

function flagValue(argv: string[], name: string): string | undefined {
  const end = argv.indexOf('--');
  const at = argv.findIndex(
    (word, index) => (end < 0 || index < end) && (word === name || word.startsWith(`${name}=`)),
  );
  return argv[at] === name ? argv[at + 1] : argv[at]?.slice(name.length + 1);
}

async function tryDaemon(request: CommandRequest): Promise<Exchange<Output>> {
  const session = flagValue(request.argv, '--session') ?? (process.env.SUREFOOT_SESSION || 'default');
  const timeout = flagValue(request.argv, '--timeout');
  if (!SESSION_NAME.test(session) || request.argv.some((word) => COLD_WORDS.test(word))) return { unsent: 'local' };
  return exchange(
    sessionFolder(homeFolder(process.env), session),
    request,
    timeout === undefined ? DEFAULT_TIMEOUT_MS : parseDuration(timeout),
    { emit },
  );
}

/** Says whether anyone reads. `process.stdout` takes longer to set up than the rest of the client takes to run. */
async function print(fd: 1 | 2, text: string): Promise<boolean> {
  let bytes = Buffer.from(text);
  try {
    // A Windows console needs the stream to show anything but ASCII.
    while (bytes.length > 0 && process.platform !== 'win32') bytes = bytes.subarray(writeSync(fd, bytes));
  } catch (error) {
    // The reader has left. Otherwise its pipe is full, and the stream will wait for it.
    if ((error as NodeJS.ErrnoException).code === 'EPIPE') return false;
  }
  if (bytes.length === 0) return true;
  return !(await new Promise((resolve) =>
    (fd === 1 ? process.stdout : process.stderr).removeAllListeners('error').on('error', resolve).write(bytes, resolve),
  ));
}

let printed = Promise.resolve(true);

/** A stream ends when its reader has left, as after `| head`. */
function emit(line: string): void {
  printed = printed.then(async () => (await print(1, `${line}\n`)) || process.exit(0));
}

async function main(): Promise<Output> {
  const startedAt = Date.now() - process.uptime() * 1000;
  const request = { argv: process.argv.slice(2), cwd: process.cwd(), startedAt, env: { ...process.env } };
  // A bad --timeout is for the full parser to explain.
  const first = await tryDaemon(request).catch((): Exchange<Output> => ({ unsent: 'no daemon' }));
  return 'reply' in first ? first.reply : (await import('./cold.ts')).runCold(request, first, { emit });
}

void main().then(async ({ stdout, stderr, exit }) => {
  await printed;
  await print(1, stdout);
  await print(2, stderr);
  process.exit(exit);
});
