import { statfsSync } from 'node:fs';
import { SurefootError } from '../contracts/errors.ts';

/** About what a browser writes as it starts. */
const MIN_FREE_BYTES = 5 * 2 ** 20;

/** For explaining a failure that does not name its cause. It is no reason to refuse work that may still fit. */
export function isDiskFull(folder: string, neededBytes = 0): boolean {
  try {
    const { blocks, bavail, bfree, bsize, files, ffree } = statfsSync(folder);
    const free = (process.getuid?.() === 0 ? bfree : bavail) * bsize;
    // Some file systems count neither blocks nor files.
    return (blocks > 0 && free < Math.max(MIN_FREE_BYTES, neededBytes)) || (files > 0 && ffree === 0);
  } catch {
    return false;
  }
}

export const FREE_SPACE = 'Free some space there, or point SUREFOOT_HOME at another disk.';

/** `what` did not work, and needed room in `folder`. Nothing, if there is room. */
export function fullDiskError(what: string, folder: string): SurefootError | undefined {
  if (!isDiskFull(folder)) return undefined;
  return new SurefootError('failed', `${what}: the disk that holds ${folder} is full`, {
    cause: 'unsent',
    next: FREE_SPACE,
  });
}
