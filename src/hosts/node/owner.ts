// Which process a folder or a claim belongs to, and whether that process still runs.
import { hasMark, isTaken, markOf } from '../../system/process-marks.ts';

const STAMP = /(\d+)\.(\d+)/;
const NO_MARK = '0';

/** The id of this process or of a child, and its mark, since ids are used again. */
export function stampOf(pid: number): string {
  return `${pid}.${markOf(pid) ?? NO_MARK}`;
}

/** `name` is a stamp, or has one in it. */
export function pidIn(name: string): number | undefined {
  return Number(STAMP.exec(name)?.[1]) || undefined;
}

export function isRunning(name: string): boolean {
  const pid = pidIn(name);
  return pid !== undefined && (isSame(name) ?? isTaken(pid));
}

/** Without a mark, the process that runs may be another with the same id. */
export function isSurelyRunning(name: string): boolean {
  return isSame(name) === true;
}

function isSame(name: string): boolean | undefined {
  const [, pid, mark = NO_MARK] = STAMP.exec(name) ?? [];
  return mark === NO_MARK ? undefined : hasMark(Number(pid), mark);
}
