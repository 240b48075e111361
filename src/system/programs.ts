// Finding a program, and ending it with all that it has started.
import type { ChildProcess } from 'node:child_process';
import { delimiter, dirname, isAbsolute, resolve } from 'node:path';
import treeKill from 'tree-kill';
import which from 'which';
import { codeOf } from './files.ts';

/** The option of `spawn` that `killTree` needs. Windows has no groups. */
export const OWN_GROUP = { detached: process.platform !== 'win32' };

/** A group also holds the processes whose parent has ended, and needs no `ps`, which a bare container lacks. */
export function killTree(pid: number): void {
  if (!OWN_GROUP.detached) return void treeKill(pid, () => undefined);
  try {
    process.kill(-pid, 'SIGKILL');
  } catch (error) {
    // macOS gives the second for a group that has ended and is not collected yet.
    if (!/^(ESRCH|EPERM)$/.test(codeOf(error))) throw error;
  }
}

export function killChild({ pid, exitCode, signalCode }: ChildProcess): void {
  // Only a group keeps the id of a process that has ended from being given to another.
  if (pid && (OWN_GROUP.detached || (exitCode ?? signalCode) === null)) killTree(pid);
}

/** Relative entries are left out, or the current folder could decide what runs. */
export function pathFolders({ PATH = '' }: NodeJS.ProcessEnv): string[] {
  return [...new Set(PATH.split(delimiter).filter(isAbsolute))];
}

export function allOnPath(program: string, env: NodeJS.ProcessEnv): string[] {
  const folders = pathFolders(env).map((folder) => resolve(folder));
  const found = which.sync(program, { path: folders.join(delimiter), all: true, nothrow: true }) ?? [];
  // On Windows, and with no folders, it looks in the current one too.
  return found.filter((file) => folders.includes(dirname(file)));
}

export const findOnPath = (program: string, env: NodeJS.ProcessEnv): string | undefined => allOnPath(program, env)[0];

export const isExecutable = (file: string) => which.sync(resolve(file), { nothrow: true }) !== null;
