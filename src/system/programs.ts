// Finding a program, and ending it with all that it has started.
import { type ChildProcess, spawnSync } from 'node:child_process';
import { delimiter, dirname, isAbsolute, join, resolve } from 'node:path';
import which from 'which';
import { codeOf } from './files.ts';

const TASKKILL_MS = 5000;

/** The option of `spawn` that `killTree` needs. Windows has no groups. */
export const OWN_GROUP = { detached: process.platform !== 'win32' };

/** A group also holds the processes whose parent has ended, and needs no `ps`, which a bare container lacks. */
export function killTree(pid: number): void {
  if (!OWN_GROUP.detached && taskkill(pid)) return;
  try {
    process.kill(OWN_GROUP.detached ? -pid : pid, 'SIGKILL');
  } catch (error) {
    // macOS gives the second for a group that has ended and is not collected yet.
    if (!/^(ESRCH|EPERM)$/.test(codeOf(error))) throw error;
  }
}

/**
 * It is waited for, since it would end with this process. By its bare name it would be sought in the current folder first,
 * and not be found on a bare PATH.
 */
function taskkill(pid: number): boolean {
  const program = join(process.env.SystemRoot ?? 'C:\\Windows', 'System32', 'taskkill.exe');
  const options = { stdio: 'ignore', windowsHide: true, timeout: TASKKILL_MS } as const;
  return spawnSync(program, ['/pid', String(pid), '/t', '/f'], options).status === 0;
}

export function killChild({ pid, exitCode, signalCode }: ChildProcess): void {
  // Only a group keeps the id of a process that has ended from being given to another.
  if (pid && (OWN_GROUP.detached || (exitCode ?? signalCode) === null)) killTree(pid);
}

/** Relative entries are left out, or the current folder could decide what runs. */
export function pathFolders({ PATH = '' }: NodeJS.ProcessEnv): string[] {
  // On Windows an entry may be in quotes.
  const folders = PATH.split(delimiter).map((folder) => folder.replace(/^"(.*)"$/, '$1'));
  return [...new Set(folders.filter(isAbsolute))];
}

export function allOnPath(program: string, env: NodeJS.ProcessEnv): string[] {
  const folders = pathFolders(env).map((folder) => resolve(folder));
  const found =
    which.sync(program, { path: folders.join(delimiter), pathExt: env.PATHEXT, all: true, nothrow: true }) ?? [];
  // On Windows, and with no folders, it looks in the current one too.
  return found.filter((file) => folders.includes(dirname(file)));
}

export const findOnPath = (program: string, env: NodeJS.ProcessEnv): string | undefined => allOnPath(program, env)[0];

/** Whether it can be started without a shell, which on Windows a batch file cannot. */
export const isExecutable = (file: string) =>
  which.sync(resolve(file), { pathExt: '.EXE;.COM', nothrow: true }) !== null;

/** A word as the user is to type it. */
export function forShell(word: string): string {
  if (process.platform === 'win32') return `"${word}"`;
  return /^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}
