// A daemon's socket on Windows. A pipe lies in no folder: any user can list the names, connect, and take a name that is
// free. So its name is new each time, and both ends prove that they can read the session's folder.
import { join } from 'node:path';
import { isTaken } from '../../system/process-marks.ts';
import { readRecord, writeRecord } from './records.ts';

export interface NamedPipe {
  version: 1;
  address: string;
  pid: number;
  /** The client's first line. */
  password: string;
  /** The daemon's answer, before which the client says nothing more. */
  countersign: string;
}

const fileIn = (folder: string) => join(folder, 'pipe.json');

export function newPipe(): NamedPipe {
  const address = `\\\\.\\pipe\\surefoot-${crypto.randomUUID()}`;
  return { version: 1, address, pid: process.pid, password: crypto.randomUUID(), countersign: crypto.randomUUID() };
}

/** Call it once the pipe is ours. */
export const publishPipe = (folder: string, pipe: NamedPipe): void => writeRecord(fileIn(folder), pipe);

/** Whatever has the name of a pipe whose daemon has ended is another program. */
export function pipeIn(folder: string): NamedPipe | undefined {
  const pipe = readRecord<NamedPipe>(fileIn(folder));
  return pipe && isTaken(pipe.pid) ? pipe : undefined;
}
