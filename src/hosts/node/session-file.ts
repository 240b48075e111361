import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

/** What a session needs in order to go on after its daemon was killed. It exists from the first browser until `stop`. */
export interface SessionRecord {
  version: 1;
  /** No ref above this has been given. */
  lastRef: number;
  cdp?: string | undefined;
  headed: boolean;
}

const fileIn = (folder: string) => join(folder, 'session.json');

/** A record that is missing or damaged only costs the notice of a restart. */
export function readSessionRecord(folder: string): SessionRecord | undefined {
  try {
    const record = JSON.parse(readFileSync(fileIn(folder), 'utf8'));
    return record.version === 1 && Number.isInteger(record.lastRef) ? record : undefined;
  } catch {
    return undefined;
  }
}

export function writeSessionRecord(folder: string, record: SessionRecord): void {
  writeFileSync(`${fileIn(folder)}.new`, JSON.stringify(record), { mode: 0o600 });
  renameSync(`${fileIn(folder)}.new`, fileIn(folder));
}

export function removeSessionRecord(folder: string): void {
  rmSync(fileIn(folder), { force: true });
}
