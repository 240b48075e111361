// Which process a folder or a claim belongs to, and whether that process still runs.
import { readFileSync } from 'node:fs';

const STAMP = /(\d+)\.(\d+)/;

/** A process id, and on Linux the process's start time, since ids are used again. */
export function stampOf(pid: number): string {
  return `${pid}.${linuxStatus(pid)?.startTime ?? 0}`;
}

/** `name` is a stamp, or has one in it. */
export function pidIn(name: string): number | undefined {
  return Number(STAMP.exec(name)?.[1]) || undefined;
}

export function isRunning(name: string): boolean {
  const pid = pidIn(name);
  if (!pid) return false;
  const status = linuxStatus(pid);
  // In a container, a process that has ended may stay a zombie.
  if (status) return status.state !== 'Z' && status.startTime === STAMP.exec(name)?.[2];
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Without a start time, the process that runs may be another with the same id. */
export function isSurelyRunning(name: string): boolean {
  return STAMP.exec(name)?.[2] !== '0' && isRunning(name);
}

function linuxStatus(pid: number): { state?: string; startTime?: string } | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'utf8');
    const fields = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    return { state: fields[0], startTime: fields[19] };
  } catch {
    return undefined;
  }
}
