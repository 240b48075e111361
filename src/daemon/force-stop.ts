// Ending a session whose daemon does not answer.
import { Deadline } from '../contracts/deadline.ts';
import { SurefootError } from '../contracts/errors.ts';
import { removeLeftovers } from '../hosts/node/chrome/profile.ts';
import { isRunning, isSurelyRunning, pidIn } from '../hosts/node/owner.ts';
import { readDaemonStamp, readSessionRecord, removeSessionRecord } from '../hosts/node/session-file.ts';
import { killTree } from '../system/programs.ts';
import type { Result } from '../tools/tool.ts';

const SAVE_MS = 5000;
const EXIT_MS = 2000;

const ends = (stamp: string, withinMs: number) => new Deadline(withinMs).poll(async () => !isRunning(stamp));

/**
 * Call it only while something listens on the session's socket. The listener is the daemon that last wrote its stamp,
 * so that process id cannot have been reused, even on a system whose stamps have no mark.
 */
export async function forceStop(folder: string): Promise<Result> {
  const { owner, browserProcess, profile } = readSessionRecord(folder) ?? {};
  const daemon = readDaemonStamp(folder) ?? (owner && isSurelyRunning(owner) ? owner : undefined);
  if (!daemon || !isRunning(daemon))
    throw new SurefootError(
      'failed',
      "this session's daemon does not answer, and its process cannot be told for sure",
      {
        next: `End the process that runs daemon.cjs for ${folder}.`,
      },
    );
  const browser = browserProcess && isRunning(browserProcess) ? browserProcess : undefined;
  killTree(pidIn(daemon) as number);
  if (!(await ends(daemon, EXIT_MS)))
    throw new SurefootError('failed', `the daemon, process ${pidIn(daemon)}, did not end when it was killed`, {
      next: 'It may be waiting for a disk. Try again later.',
    });

  if (browser) {
    // A browser takes the end of its pipe as the order to save and exit.
    if (profile) await ends(browser, SAVE_MS);
    if (isSurelyRunning(browser)) killTree(pidIn(browser) as number);
    await ends(browser, EXIT_MS);
  }
  await removeLeftovers(folder);
  removeSessionRecord(folder);
  return {
    exit: 0,
    lines: [`the daemon did not answer, so it was killed${browser ? ', with its browser' : ''}`],
    data: { stopped: true, closedBrowser: browser !== undefined, killed: true },
  };
}
