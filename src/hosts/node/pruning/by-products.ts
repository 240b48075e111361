// What piles up in the home as a side effect of work. Pruning can take nothing that is not listed here.
import { join } from 'node:path';
import { entryAt, treeAt } from '../../../system/paths.ts';
import { leftoversIn } from '../chrome/profile.ts';
import { isRunning } from '../owner.ts';
import { namesIn } from '../records.ts';
import { readDaemonStamp, readSessionRecord } from '../session-file.ts';
import { pathsInUse } from './in-use.ts';

export const KINDS = ['chat', 'download', 'video', 'log', 'leftover'] as const;

export interface ByProduct {
  kind: (typeof KINDS)[number];
  path: string;
  bytes: number;
  writtenAt: number;
  isInUse: boolean;
}

const LOG = /^(audit(\.1)?\.jsonl|daemon\.log)$/;
const VIDEO = /^video-[\da-f]{8}\.webm$/;

/** The oldest comes first. */
export function byProductsIn(home: string): ByProduct[] {
  const inUse = pathsInUse(home);
  const chats = filesIn(join(home, 'chats'), /\.jsonl$/).flatMap((path) =>
    measure('chat', path, inUse.has(path) ? -Infinity : Infinity),
  );
  const ofSessions = ['sessions', 'private']
    .flatMap((name) => pathsIn(join(home, name)))
    .filter(isFolder)
    // The daemon of an earlier version leaves no note.
    .flatMap((folder) => ofSession(folder, inUse.get(folder) ?? (isServed(folder) ? -Infinity : Infinity)));
  return [...chats, ...ofSessions].sort((a, b) => a.writtenAt - b.writtenAt);
}

/** A session's folder outlasts it, so what was written there before `usedSince` is an earlier session's. */
function ofSession(folder: string, usedSince: number): ByProduct[] {
  return [
    ...filesIn(join(folder, 'downloads')).flatMap((path) => measure('download', path, usedSince)),
    ...filesIn(folder, VIDEO).flatMap((path) => measure('video', path, usedSince)),
    ...filesIn(folder, LOG).flatMap((path) => measure('log', path, usedSince < Infinity ? -Infinity : Infinity)),
    ...filesIn(join(folder, 'incoming')).flatMap((path) => measure('leftover', path, usedSince)),
    ...leftoversIn(folder)
      .filter(isFolder)
      .flatMap((path) => measure('leftover', path, Infinity)),
  ];
}

function isServed(folder: string): boolean {
  return isRunning(readDaemonStamp(folder) ?? '') || isRunning(readSessionRecord(folder)?.owner ?? '');
}

function measure(kind: ByProduct['kind'], path: string, usedSince: number): ByProduct[] {
  const writtenAt = entryAt(path)?.mtimeMs;
  if (writtenAt === undefined) return [];
  const entries = [...treeAt(path)].map(entryAt);
  const bytes = entries.reduce((sum, entry) => sum + (entry?.isFile() ? entry.size : 0), 0);
  return [{ kind, path, bytes, writtenAt, isInUse: writtenAt >= usedSince }];
}

/** A link is neither a folder nor a file here: a person made it, and it may lead anywhere. */
const isFolder = (path: string) => entryAt(path)?.isDirectory() === true;

function pathsIn(folder: string, named = /./): string[] {
  return isFolder(folder) ? namesIn(folder).flatMap((name) => (named.test(name) ? join(folder, name) : [])) : [];
}

function filesIn(folder: string, named?: RegExp): string[] {
  return pathsIn(folder, named).filter((path) => entryAt(path)?.isFile());
}
