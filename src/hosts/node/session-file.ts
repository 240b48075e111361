import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { causeOf } from '../../system/files.ts';
import { readRecord, writeRecord } from './records.ts';
import type { SurroundingsChoice } from './surroundings.ts';

/** What a session needs in order to go on after its daemon was killed. It exists from the first browser until `stop`. */
export interface SessionRecord {
  version: 1;
  /** No ref above this has been given. */
  lastRef: number;
  extension?: boolean | undefined;
  cdp?: string | undefined;
  headed: boolean;
  /** The program that was started. */
  executable?: string | undefined;
  /** As `--browser` gave it. */
  browser?: string | undefined;
  profile?: string | undefined;
  proxy?: { server: string; bypass?: string | undefined; needsPassword: boolean } | undefined;
  surroundings?: SurroundingsChoice;
  readOnly?: boolean;
  readsByPost?: string[];
  /** The stamp of the daemon's process. */
  owner?: string | undefined;
  /** The stamp of a browser that it started. */
  browserProcess?: string | undefined;
  /** Its daemon made way for that of a newer Surefoot. */
  upgraded?: boolean | undefined;
}

interface DaemonRecord {
  version: 1;
  stamp: string;
}

interface LastProfile {
  version: 1;
  profile: string;
}

const fileIn = (folder: string) => join(folder, 'session.json');
const daemonFileIn = (folder: string) => join(folder, 'daemon.json');
const lastProfileIn = (folder: string) => join(folder, 'last-profile.json');

/** A record that is missing or damaged only costs the notice of a restart. */
export function readSessionRecord(folder: string): SessionRecord | undefined {
  const record = readRecord<SessionRecord>(fileIn(folder));
  return Number.isInteger(record?.lastRef) ? record : undefined;
}

export function writeSessionRecord(folder: string, record: SessionRecord): void {
  writeIfPossible(fileIn(folder), record);
}

/** A daemon notes its process before it listens, so that `stop` can end it if it gets stuck. */
export function writeDaemonStamp(folder: string, stamp: string): void {
  rmSync(daemonFileIn(folder), { force: true });
  writeIfPossible<DaemonRecord>(daemonFileIn(folder), { version: 1, stamp });
}

export function readDaemonStamp(folder: string): string | undefined {
  return readRecord<DaemonRecord>(daemonFileIn(folder))?.stamp;
}

/** A full disk must neither take an action's verdict away, nor keep a session from being stopped. */
function writeIfPossible<T extends { version: 1 }>(file: string, record: T): void {
  try {
    writeRecord(file, record);
  } catch (error) {
    console.error(`Could not write ${file}: ${causeOf(error)}`);
  }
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
