import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { readRecord, writeRecord } from './records.ts';

/** What a session needs in order to go on after its daemon was killed. It exists from the first browser until `stop`. */
export interface SessionRecord {
  version: 1;
  /** No ref above this has been given. */
  lastRef: number;
  cdp?: string | undefined;
  headed: boolean;
  /** The program that was started. */
  executable?: string | undefined;
  /** As `--browser` gave it. */
  browser?: string | undefined;
  profile?: string | undefined;
  proxy?: { server: string; bypass?: string | undefined; needsPassword: boolean } | undefined;
  /** The stamp of the daemon's process. */
  owner?: string | undefined;
}

interface LastProfile {
  version: 1;
  profile: string;
}

const fileIn = (folder: string) => join(folder, 'session.json');
const lastProfileIn = (folder: string) => join(folder, 'last-profile.json');

/** A record that is missing or damaged only costs the notice of a restart. */
export function readSessionRecord(folder: string): SessionRecord | undefined {
  const record = readRecord<SessionRecord>(fileIn(folder));
  return Number.isInteger(record?.lastRef) ? record : undefined;
}

export function writeSessionRecord(folder: string, record: SessionRecord): void {
  writeRecord(fileIn(folder), record);
}

export function removeSessionRecord(folder: string): void {
  rmSync(fileIn(folder), { force: true });
}

/** Notes the profile of the session's new browser, and returns that of the one before. This outlasts `stop`. */
export function swapLastProfile(folder: string, profile: string | undefined): string | undefined {
  const file = lastProfileIn(folder);
  const last = readRecord<LastProfile>(file)?.profile;
  if (profile) writeRecord(file, { version: 1, profile });
  else rmSync(file, { force: true });
  return last;
}
