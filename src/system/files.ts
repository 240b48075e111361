// Writing a file at once, and saying why a file could not be used.
import { chmodSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { quote } from '../contracts/text.ts';

export const PRIVATE = 0o600;

/** No reader finds half of the file, nor finds it more open than `mode`. A link of that name is itself replaced. */
export function replaceFile(path: string, content: string | Uint8Array, mode?: number): void {
  // The draft of a claim must name its owner too, and that of a long name must still fit.
  const draft = join(dirname(path), `.${basename(path).slice(0, 40)}-${crypto.randomUUID()}`);
  try {
    writeFileSync(draft, content, { flag: 'wx', mode });
    // The umask may have taken rights from others.
    if (mode !== undefined && mode !== PRIVATE) chmodSync(draft, mode);
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

const CAUSES: Record<string, string> = {
  ENOENT: 'there is no such file',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ENOTDIR: 'a part of the path is not a folder',
  EEXIST: 'a part of the path is not a folder',
  EISDIR: 'it is a folder',
  ENAMETOOLONG: 'it is too long a name',
  EROFS: 'the file system is read-only',
  ENOSPC: 'the disk is full',
};

export const causeOf = (error: unknown) => CAUSES[(error as NodeJS.ErrnoException).code ?? ''] ?? messageOf(error);

/** Words an error of the file system's. Any other is returned as it is. */
export function explained(error: unknown): unknown {
  const { code = '', path } = (error ?? {}) as NodeJS.ErrnoException;
  if (!CAUSES[code]) return error;
  return new SurefootError('failed', `cannot use ${path ? quote(path, 200) : 'the file'}: ${CAUSES[code]}`);
}
