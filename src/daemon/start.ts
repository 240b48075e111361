import { spawn } from 'node:child_process';
import { chmodSync, closeSync, mkdirSync, openSync } from 'node:fs';
import { dirname, join, parse } from 'node:path';
import { lock } from 'proper-lockfile';
import { advise, flag } from '../contracts/advice.ts';
import { Deadline } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import { hasDaemon } from '../hosts/node/socket.ts';
import { fullDiskError } from '../system/disk.ts';
import { causeOf, codeOf } from '../system/files.ts';

const STALE_LOCK_MS = 4000;
/** The daemon holds little. By default V8 would let its heap double before collecting, and each thread keep its own. */
const NODE_FLAGS = ['--optimize-for-size', '--v8-pool-size=1'];

export function makePrivateFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new SurefootError('failed', `cannot keep state in ${folder}: ${causeOf(error)}`, {
      next: 'Point SUREFOOT_HOME at a folder that you can write to.',
    });
  }
}

/** Returns once the session has a daemon. Of several commands that start together, one starts it. */
export async function startDaemon(home: string, folder: string, withinMs: number): Promise<void> {
  const deadline = new Deadline(withinMs);
  makePrivateFolder(folder);
  // Whoever can reach the socket can drive the browser, so a folder that was there already is closed too.
  chmodSync(dirname(folder), 0o700);
  const log = join(folder, 'daemon.log');

  const started = await deadline.poll(async () => {
    if (await hasDaemon(folder)) return true;
    const options = { lockfilePath: join(folder, 'start.lock'), stale: STALE_LOCK_MS, onCompromised: () => undefined };
    const release = await lock(folder, options).catch((error) =>
      /^(ENOSPC|EDQUOT|EACCES|EROFS)$/.test(codeOf(error)) ? Promise.reject(error) : undefined,
    );
    if (!release) return false;
    try {
      return (await hasDaemon(folder)) || (await spawnDaemon(home, folder, log, deadline));
    } finally {
      await Promise.allSettled([release()]);
    }
  });
  if (!started)
    throw new SurefootError('timeout', 'the daemon did not start in time; nothing was sent', {
      cause: 'unsent',
      next: advise`Give it longer with ${flag('timeout')}, or see ${log}.`,
    });
}

async function spawnDaemon(home: string, folder: string, log: string, deadline: Deadline): Promise<boolean> {
  const output = openSync(log, 'w', 0o600);
  const daemon = spawn(process.execPath, [...NODE_FLAGS, join(__dirname, 'daemon.cjs'), home, folder], {
    // Windows cannot delete a folder that a process is in. Elsewhere, the socket's address may be relative to it.
    cwd: process.platform === 'win32' ? parse(folder).root : folder,
    detached: true,
    windowsHide: true,
    stdio: ['ignore', output, output],
  });
  closeSync(output);
  daemon.unref();
  const isUp = await deadline.poll(async () => {
    if (daemon.exitCode || daemon.signalCode)
      throw (
        fullDiskError('the daemon could not start', folder) ??
        new SurefootError('failed', 'the daemon could not start; nothing was sent', {
          cause: 'unsent',
          next: `See ${log}.`,
        })
      );
    return hasDaemon(folder);
  }, 10);
  return isUp === true;
}
