// The thin client. It runs on every command, so it only carries the command line to a daemon that is already there.
// Everything else, parsing included, is loaded when that is not enough.
import { writeSync } from 'node:fs';
import { DEFAULT_TIMEOUT_MS, parseDuration } from '../contracts/deadline.ts';
import type { Output, Request } from '../daemon/wire.ts';
import { homeFolder, SESSION_NAME, sessionFolder } from '../hosts/node/home.ts';
import { type Exchange, exchange } from './exchange.ts';

function flagValue(argv: string[], name: string): string | undefined {
  const end = argv.indexOf('--');
  const at = argv.findIndex(
    (word, index) => (end < 0 || index < end) && (word === name || word.startsWith(`${name}=`)),
  );
  return argv[at] === name ? argv[at + 1] : argv[at]?.slice(name.length + 1);
}

async function tryDaemon(home: string, request: Request): Promise<Exchange> {
  const session = flagValue(request.argv, '--session') ?? (process.env.SUREFOOT_SESSION || 'default');
  const timeout = flagValue(request.argv, '--timeout');
  if (!SESSION_NAME.test(session)) return { unsent: 'local' };
  return exchange(
    sessionFolder(home, session),
    request,
    timeout === undefined ? DEFAULT_TIMEOUT_MS : parseDuration(timeout),
  );
}

/** `process.stdout` takes longer to set up than the rest of the client takes to run. */
function print(fd: 1 | 2, text: string): void {
  let bytes = Buffer.from(text);
  const stream = () => (fd === 1 ? process.stdout : process.stderr).on('error', () => process.exit()).write(bytes);
  if (process.platform === 'win32') return void stream();
  try {
    while (bytes.length > 0) bytes = bytes.subarray(writeSync(fd, bytes));
  } catch {
    stream();
  }
}

async function main(): Promise<Output> {
  const home = homeFolder(process.env);
  const startedAt = Date.now() - process.uptime() * 1000;
  const request = { argv: process.argv.slice(2), cwd: process.cwd(), startedAt, env: { ...process.env } };
  // A bad --timeout or a missing folder is for the full parser to explain.
  const first = await tryDaemon(home, request).catch((): Exchange => ({ unsent: 'no daemon' }));
  return 'output' in first ? first.output : (await import('./cold.ts')).runCold(home, request, first);
}

void main().then(({ stdout, stderr, exit }) => {
  print(1, stdout);
  print(2, stderr);
  process.exitCode = exit;
});
