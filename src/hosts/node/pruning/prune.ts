// Choosing among the by-products, and removing them.
import { rm } from 'node:fs/promises';
import { causeOf } from '../../../system/files.ts';
import { plural } from '../../../text/text.ts';
import { type ByProduct, KINDS } from './by-products.ts';
import { mentionedAmong } from './mentions.ts';

export const DAY_MS = 24 * 60 * 60_000;
/** Nothing younger goes, unless a person names another age. */
export const KEPT_DAYS = 30;

export interface Choice {
  due: ByProduct[];
  /** Old enough, but in use or mentioned. */
  needed: ByProduct[];
}

export async function olderThan(days: number, home: string, all: ByProduct[]): Promise<Choice> {
  // A file's time may be a little ahead of the clock.
  const old = all.filter(({ writtenAt }) => days === 0 || writtenAt < Date.now() - days * DAY_MS);
  const downloads = old.flatMap(({ kind, path }) => (kind === 'download' ? path : []));
  const mentioned = await mentionedAmong(home, downloads);
  const isNeeded = ({ isInUse, path }: ByProduct) => isInUse || mentioned.has(path);
  return { due: old.filter((each) => !isNeeded(each)), needed: old.filter(isNeeded) };
}

/** One that cannot be removed stops no other. */
export async function remove(due: ByProduct[]) {
  const removed: ByProduct[] = [];
  const failed: { path: string; why: string }[] = [];
  for (const each of due) {
    await rm(each.path, { recursive: true, force: true }).then(
      () => removed.push(each),
      (error) => failed.push({ path: each.path, why: causeOf(error) }),
    );
  }
  return { removed, failed };
}

export const bytesOf = (all: ByProduct[]) => all.reduce((sum, { bytes }) => sum + bytes, 0);

export function showSize(bytes: number): string {
  if (bytes < 1000) return plural(bytes, 'byte');
  return bytes < 1e6 ? `${Math.round(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

/** Such as "2 chats, 1 download (3.1 MB)". */
export function tally(all: ByProduct[]): string {
  const counts = KINDS.flatMap((kind) => {
    const { length } = all.filter((each) => each.kind === kind);
    return length > 0 ? plural(length, kind) : [];
  });
  return `${counts.join(', ')} (${showSize(bytesOf(all))})`;
}
