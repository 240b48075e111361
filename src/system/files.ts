// Writing a file at once, and saying why a file could not be used.
import { chmodSync, cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { quote } from '../text/text.ts';
import { renameWhenFreeSync } from './rename.ts';

export const PRIVATE = 0o600;

const draftPrefixOf = (path: string) => `.${basename(path).slice(0, 40)}-`;

/** A free name beside a file. The draft of a claim must name its owner too, and that of a long name must still fit. */
export const draftOf = (path: string) => join(dirname(path), draftPrefixOf(path) + crypto.randomUUID());

/** Those that are there now. Only whoever holds the file's lock knows that nobody is writing them. */
export function draftsOf(path: string): string[] {
  const prefix = draftPrefixOf(path);
  const isDraft = (name: string) => name.startsWith(prefix) && /^[\da-f-]{36}$/.test(name.slice(prefix.length));
  return readdirSync(dirname(path)).flatMap((name) => (isDraft(name) ? join(dirname(path), name) : []));
}

/** No reader finds half of the file, nor finds it more open than `mode`. A link of that name is itself replaced. */
export function replaceFile(path: string, content: string | Uint8Array, mode?: number): void {
  const draft = draftOf(path);
  try {
    writeFileSync(draft, content, { flag: 'wx', mode });
    // The umask may have taken rights from others.
    if (mode !== undefined && mode !== PRIVATE) chmodSync(draft, mode);
    renameWhenFreeSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Copies a file or a folder. What is at `to` is replaced only by the whole copy, and its other names keep the old content. */
export function copyWhole(from: string, to: string): void {
  const draft = draftOf(to);
  try {
    cpSync(from, draft, { recursive: true, verbatimSymlinks: true });
    renameWhenFreeSync(draft, to);
  } finally {
    rmSync(draft, { recursive: true, force: true });
  }
}

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ENOTDIR: 'a part of the path is not a folder',
  EEXIST: 'a part of the path is not a folder',
  EBUSY: 'another program has it open',
  EISDIR: 'it is a folder',
  ENAMETOOLONG: 'it is too long a name',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'your share of the disk is full',
  ELOOP: 'its links go in a circle',
};

export const codeOf = (error: unknown) => (error as NodeJS.ErrnoException | undefined)?.code ?? '';

export const causeOf = (error: unknown) => CAUSES[codeOf(error)] ?? messageOf(error);

/** Words an error of the file system's. Any other is returned as it is. */
export function explained(error: unknown): unknown {
  const { code = '', path } = (error ?? {}) as NodeJS.ErrnoException;
  if (!CAUSES[code]) return error;
  return new SurefootError('failed', `cannot use ${path ? quote(path, 200) : 'the file'}: ${CAUSES[code]}`);
}
