// Named profiles. Each is a folder with Chrome's data, and with the claim of the one process that may use it.
import { existsSync, mkdirSync, rmSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { type Profile, removeSingleton } from './chrome/profile.ts';
import { SESSION_NAME } from './home.ts';
import { isRunning, pidIn, stampOf } from './owner.ts';
import { namesIn, readRecord, writeRecord } from './records.ts';

/** Its file is named by the stamp of the process that made it. */
interface Claim {
  version: 1;
  /** A session that is private to its process has no name. */
  session?: string | undefined;
  /** The browser outlives a killed daemon for as long as it takes to save. */
  browser?: string;
}

export interface Holder {
  session: string | undefined;
  pid: number | undefined;
  isClosing: boolean;
}

const CLOSING_MS = 5000;
/** Where Chrome keeps the tabs that it would reopen. */
const SAVED_TABS = ['Sessions', 'Sessions_Encrypted'];

export const profileFolder = (home: string, name: string) => join(home, 'profiles', name);
const dataOf = (home: string, name: string) => join(profileFolder(home, name), 'data');
const claimsOf = (home: string, name: string) => join(profileFolder(home, name), 'claims');

export function listProfiles(home: string): { name: string; path: string; lastUsed: Date; holder?: Holder }[] {
  return namesIn(join(home, 'profiles')).flatMap((name) => {
    if (!SESSION_NAME.test(name) || !hasProfile(home, name)) return [];
    const lastUsed = statSync(dataOf(home, name)).mtime;
    return { name, path: profileFolder(home, name), lastUsed, holder: holderOf(claimsOf(home, name)) };
  });
}

export function hasProfile(home: string, name: string): boolean {
  return existsSync(dataOf(home, name));
}

/** Makes the profile if it is new, and keeps others from it until it is released. */
export async function takeProfile(
  home: string,
  name: string,
  session: string | undefined,
  deadline: Deadline,
): Promise<Profile> {
  const file = await claim(home, name, session, deadline);
  const path = dataOf(home, name);
  // Session cookies come back only with the last session, whose tabs must not: one of them could post a form again.
  for (const tabs of SAVED_TABS) rmSync(join(path, 'Default', tabs), { recursive: true, force: true });
  return {
    path,
    lasts: true,
    onStart: (pid) => writeRecord<Claim>(file, { version: 1, session, browser: stampOf(pid) }),
    async release() {
      await removeSingleton(path);
      await rm(file, { force: true });
    },
  };
}

export async function removeProfile(home: string, name: string, deadline: Deadline): Promise<void> {
  await claim(home, name, undefined, deadline);
  // The claim goes last.
  for (const folder of [dataOf(home, name), profileFolder(home, name)])
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
}

export function describeHolder({ session, pid, isClosing }: Holder): string {
  if (isClosing) return `a browser that is still closing (process ${pid})`;
  return session ? `the session "${session}"` : `process ${pid}`;
}

export function inUse(name: string, holder: Holder): SurefootError {
  const { session, pid, isClosing } = holder;
  const free = session && !isClosing ? `Run \`surefoot --session ${session} stop\`` : `End process ${pid}`;
  return new SurefootError('refused', `the profile "${name}" is in use by ${describeHolder(holder)}`, {
    next: `${free} first, or use another profile.`,
  });
}

/**
 * A process writes its claim, and holds the profile if it then finds no other. If two collide, both withdraw and try
 * again.
 */
async function claim(home: string, name: string, session: string | undefined, deadline: Deadline): Promise<string> {
  const claims = claimsOf(home, name);
  const own = `${stampOf(process.pid)}-${crypto.randomUUID()}`;
  const patience = deadline.reserving(200).within(CLOSING_MS);
  for (let tries = 1; ; tries++) {
    mkdirSync(claims, { recursive: true, mode: 0o700 });
    writeRecord<Claim>(join(claims, own), { version: 1, session });
    const others = namesIn(claims).filter((file) => file !== own);
    const holder = holderOf(claims, others);
    for (const file of holder ? [own] : others) rmSync(join(claims, file), { force: true });
    if (!holder) return join(claims, own);
    if (patience.passed || (tries >= 3 && !holder.isClosing)) throw inUse(name, holder);
    await patience.sleep(10 + Math.random() * 40);
  }
}

function holderOf(claims: string, files = namesIn(claims)): Holder | undefined {
  for (const file of files) {
    const { session, browser } = readRecord<Claim>(join(claims, file)) ?? {};
    if (isRunning(file)) return { session, pid: pidIn(file), isClosing: false };
    if (browser && isRunning(browser)) return { session, pid: pidIn(browser), isClosing: true };
  }
  return undefined;
}
