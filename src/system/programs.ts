// Finding a program, and ending it with all that it has started.
import type { ChildProcess } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';

/** The option of `spawn` that `killGroup` needs. Windows has no groups. */
export const OWN_GROUP = { detached: process.platform !== 'win32' };

export function killGroup({ pid }: ChildProcess): void {
  try {
    if (pid) process.kill(OWN_GROUP.detached ? -pid : pid, 'SIGKILL');
  } catch (error) {
    // macOS gives the second for a group that has ended and is not collected yet.
    if (!/^(ESRCH|EPERM)$/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
  }
}

/** Relative entries are left out, or the current folder could decide what runs. */
export function pathFolders({ PATH = '' }: NodeJS.ProcessEnv): string[] {
  return [...new Set(PATH.split(delimiter).filter(isAbsolute))];
}

export function findOnPath(program: string, env: NodeJS.ProcessEnv): string | undefined {
  return pathFolders(env)
    .map((folder) => join(folder, program))
    .find(isExecutable);
}

export function isExecutable(file: string): boolean {
  try {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
