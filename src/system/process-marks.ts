// Telling a process from a later one that has been given its id. A mark is a string of digits.
import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { codeOf } from './files.ts';

const PS_MS = 2000;

/** Whether any process of this user has the id. */
export function isTaken(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** For this process or a child of it. Nothing, if the system does not tell. */
export function markOf(pid: number): string | undefined {
  return process.platform === 'win32' ? holdPipe() : statusOf(pid)?.startTime;
}

/** Whether the process of this id runs, and has the mark. Nothing, if the system does not tell. */
export function hasMark(pid: number, mark: string): boolean | undefined {
  if (process.platform === 'win32') return isTaken(pid) && isPipeHeld(mark);
  const status = statusOf(pid);
  // In a container, a process that has ended may stay a zombie.
  return status && status.state !== 'Z' && status.startTime === mark;
}

interface Status {
  state: string | undefined;
  startTime: string | undefined;
}

const statusOf = (pid: number) => (process.platform === 'linux' ? statusInProc(pid) : statusByPs(pid));

function statusInProc(pid: number): Status | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return { state: fields[0], startTime: fields[19] };
  } catch {
    return undefined;
  }
}

function statusByPs(pid: number): Status | undefined {
  const options = { env: { LC_ALL: 'C', TZ: 'UTC' }, encoding: 'utf8', timeout: PS_MS } as const;
  const { stdout } = spawnSync('/bin/ps', ['-o', 'stat=', '-o', 'lstart=', '-p', String(pid)], options);
  const [, state, date] = /^\s*(\S)\S*\s+(.+)/.exec(stdout ?? '') ?? [];
  const started = Date.parse(`${date} UTC`);
  return started > 0 ? { state, startTime: String(started / 1000) } : undefined;
}

const pipeOf = (mark: string) => `\\\\.\\pipe\\surefoot-process-${mark}`;

let ownMark: string | undefined;

/**
 * Only PowerShell would tell a start time on Windows, and it is slow to start. So the mark names a pipe, which the system
 * closes with this process. It serves for a child too, since Node's children end with it there.
 */
function holdPipe(): string {
  if (!ownMark) {
    ownMark = String(crypto.getRandomValues(new BigUint64Array(1))[0]);
    createServer((socket) => socket.destroy())
      .listen({ path: pipeOf(ownMark), exclusive: true })
      .unref();
  }
  return ownMark;
}

function isPipeHeld(mark: string): boolean {
  try {
    closeSync(openSync(pipeOf(mark), 'r'));
    return true;
  } catch (error) {
    // The pipe of a process that is stuck is busy.
    return codeOf(error) !== 'ENOENT';
  }
}
