// Whether Surefoot has been upgraded under a daemon.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { version } from '../../package.json';
import { compareVersions } from '../hosts/node/chrome/find.ts';
import type { DaemonSender } from './exchange.ts';

const digestOf = (file: string) => createHash('sha256').update(readFileSync(file)).digest('hex');

/**
 * Returns a function that says whether a client is newer than the daemon that runs `program`. An older client never
 * replaces the daemon, or two installations would do so in turn, and a batch would lose its browser halfway.
 */
export function watchForUpgrade(program: string): (sender: DaemonSender | undefined) => boolean {
  const own = digestOf(program);
  let seen = { changedAt: statSync(program).ctimeMs, differs: false };
  return (sender) => {
    if (!sender) return false;
    if (sender.version !== version) return compareVersions(sender.version, version) > 0;
    // A build from git may have the version of the one before.
    const changedAt = statSync(program, { throwIfNoEntry: false })?.ctimeMs;
    if (changedAt === undefined) return true;
    if (changedAt !== seen.changedAt) seen = { changedAt, differs: digestOf(program) !== own };
    return seen.differs && sender.since > changedAt;
  };
}
