// The folder in which a browser that we start keeps its data.
import { mkdtempSync } from 'node:fs';
import { readlink, rm, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { isRunning, stampOf } from '../owner.ts';
import { namesIn } from '../records.ts';

export interface Profile {
  path: string;
  /** It is used again, so the browser must get to save it. */
  lasts: boolean;
  onStart?(pid: number): void;
  /** Is called when the browser has ended. */
  release(): Promise<void>;
}

const PREFIX = 'profile-';
const SINGLETON_FILES = ['SingletonSocket', 'SingletonCookie'] as const;

/** Other processes may keep theirs in the same `folder`, so its name says whose it is. */
export function throwawayProfile(folder: string): Profile {
  const path = mkdtempSync(join(folder, `${PREFIX}${stampOf(process.pid)}-`));
  return { path, lasts: false, release: () => discard(path) };
}

/** The throwaway profiles in `folder` whose process has gone. */
export function leftoversIn(folder: string): string[] {
  return namesIn(folder)
    .filter((name) => name.startsWith(PREFIX) && !isRunning(name))
    .map((name) => join(folder, name));
}

export async function removeLeftovers(folder: string): Promise<void> {
  await Promise.all(leftoversIn(folder).map(discard));
}

/**
 * Chrome keeps a socket in a folder of the system's temp folder, links to it from the profile, and removes it only
 * when it exits in good order. A TMPDIR inside the profile would be too long a path for a socket.
 */
export async function removeSingleton(profile: string): Promise<void> {
  const socket = await readlink(join(profile, SINGLETON_FILES[0])).catch(() => undefined);
  if (!socket) return;
  await Promise.allSettled(SINGLETON_FILES.map((name) => rm(join(dirname(socket), name))));
  await Promise.allSettled([rmdir(dirname(socket))]);
}

/** What cannot be removed now is cleaned up by a later start. */
async function discard(profile: string): Promise<void> {
  await removeSingleton(profile);
  await Promise.allSettled([rm(profile, { recursive: true, force: true, maxRetries: 3 })]);
}
