// Windows refuses to rename a file, or to replace one, while any program has it open. A virus scanner or an indexer opens
// each new file for a moment.
import { renameSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { Deadline } from '../contracts/deadline.ts';

const PATIENCE_MS = 3000;
const PAUSE_MS = 20;

function mayPass(error: unknown, patience: Deadline): boolean {
  const { code = '' } = error as NodeJS.ErrnoException;
  return process.platform === 'win32' && /^(EPERM|EACCES|EBUSY)$/.test(code) && !patience.passed;
}

export async function renameWhenFree(from: string, to: string): Promise<void> {
  for (const patience = new Deadline(PATIENCE_MS); ; await sleep(PAUSE_MS)) {
    try {
      return await rename(from, to);
    } catch (error) {
      if (!mayPass(error, patience)) throw error;
    }
  }
}

export function renameWhenFreeSync(from: string, to: string): void {
  for (const patience = new Deadline(PATIENCE_MS); ; sleepSync(PAUSE_MS)) {
    try {
      renameSync(from, to);
      return;
    } catch (error) {
      if (!mayPass(error, patience)) throw error;
    }
  }
}

const sleepSync = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
