// The folders whose files a model may upload, open and write.
import { lstatSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { SurefootError } from '../../contracts/errors.ts';
import type { FilesPort } from '../../contracts/ports.ts';
import { isWithin } from '../../system/paths.ts';
import { quote } from '../../text/text.ts';

interface Sources {
  /** Surefoot's own, with the keys, the secrets and the policy. It is never allowed. */
  home: string;
  cwd: string;
  configured: string[] | undefined;
  given: string[];
}

export class Folders {
  readonly #sources: Sources;

  constructor(sources: Sources) {
    this.#sources = sources;
  }

  /** With none named, the current folder, unless that is the user's whole home or more. */
  get #allowed(): string[] {
    const { cwd, configured, given } = this.#sources;
    const named = [
      ...(configured ?? []).map((folder) => resolve(homedir(), folder.replace(/^~(?=$|[\\/])/, '.'))),
      ...given,
    ];
    if (configured || given.length > 0) return named.map((folder) => resolve(cwd, folder));
    return stepsWithin(cwd, homedir()) ? [] : [cwd];
  }

  allowsUrl(url: string): boolean {
    try {
      return new URL(url).host === '' && this.#allows(fileURLToPath(url));
    } catch {
      // It names no path, as when it has an encoded slash.
      return false;
    }
  }

  confine(files: FilesPort): FilesPort {
    const check = async (given = '.') => {
      if (this.#allows(resolve(this.#sources.cwd, given))) return given;
      const allowed = this.#allowed.map((folder) => quote(folder)).join(', ');
      throw new SurefootError('refused', `${quote(given, 200)} is hidden, or not in an allowed folder`, {
        next: `${allowed ? `Allowed: ${allowed}.` : 'None is allowed.'} Only the user can allow more, with --allow-folder.`,
      });
    };
    return {
      readable: async (path) => files.readable(await check(path)),
      writable: async (path) => files.writable(await check(path)),
      versionOf: files.versionOf,
      folder: async (path) => files.folder(await check(path)),
      async uploadableFolder(path) {
        const folder = await files.uploadableFolder(await check(path));
        for (const file of folder.files) await check(file);
        return folder;
      },
      read: async (path, max) => files.read(await check(path), max),
      readText: async (path, max) => files.readText(await check(path), max),
      save: async (content, name, path, options) => files.save(content, name, await check(path), options),
    };
  }

  /** Hidden files are where keys and hooks live, so they count as outside. */
  #allows(path: string): boolean {
    if (stepsWithin(this.#sources.home, path)) return false;
    return this.#allowed.some((folder) => stepsWithin(folder, path)?.every((step) => !step.startsWith('.')));
  }
}

/** The names that lead from a folder to a path in it, once links are followed. Nothing if it lies outside. */
function stepsWithin(folder: string, path: string): string[] | undefined {
  const [from, to] = [folder, path].map(nativePathOf);
  return from && to && isWithin(from, to) ? relative(from, to).split(sep) : undefined;
}

/**
 * The real path as the system spells it, or a short name such as Windows's `SSH~1` would not count as hidden. The file
 * need not exist yet. A dangling link has no such path, since a write would follow it.
 */
function nativePathOf(path: string): string | undefined {
  try {
    if (lstatSync(path, { throwIfNoEntry: false })) return realpathSync.native(path);
  } catch {
    return undefined;
  }
  const parent = dirname(path) === path ? undefined : nativePathOf(dirname(path));
  return parent && join(parent, basename(path));
}
