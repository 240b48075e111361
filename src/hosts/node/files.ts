import { access, constants, mkdir, open, readFile, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { advise, flag } from '../../contracts/advice.ts';
import { decodeText } from '../../contracts/encoding.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { FilesPort } from '../../contracts/ports.ts';
import { quote } from '../../contracts/text.ts';
import { causeOf, PRIVATE, replaceFile } from '../../system/files.ts';

const isFolder = (path: string) =>
  stat(path).then(
    (stats) => stats.isDirectory(),
    () => false,
  );

const unreadable = (path: string, why: string, next = 'Check the path; a relative one starts at the current folder.') =>
  new SurefootError('usage', `cannot read ${quote(path)}: ${why}`, { next });

/** The files of a caller whose relative paths start at `cwd`. */
export function filesAt(cwd: string): FilesPort {
  const files: FilesPort = {
    async readable(given) {
      const path = resolve(cwd, given);
      const why = await access(path, constants.R_OK).then(
        async () => ((await stat(path)).isFile() ? undefined : 'it is not a file'),
        causeOf,
      );
      if (why) throw unreadable(path, why);
      return path;
    },

    async folder(given) {
      const path = resolve(cwd, given);
      if (await isFolder(path)) return path;
      throw unreadable(path, 'there is no such folder');
    },

    async read(given, maxBytes) {
      const path = await files.readable(given);
      const { size } = await stat(path);
      if (size > maxBytes)
        throw unreadable(path, `it has ${size} bytes, and the limit is ${maxBytes}`, 'Give a smaller file.');
      return readFile(path);
    },

    readText: async (given, maxBytes) => decodeText(await files.read(given, maxBytes)),

    async writable(given) {
      const path = resolve(cwd, given);
      const folder = given.endsWith(sep) || given.endsWith('/') || (await isFolder(path)) ? path : dirname(path);
      try {
        await mkdir(folder, { recursive: true });
        await access(folder, constants.W_OK);
        return path;
      } catch (error) {
        throw new SurefootError('usage', `cannot write to ${quote(path)}: ${causeOf(error)}`, {
          next: advise`Give another ${flag('output')}.`,
        });
      }
    },

    save: (content, name, path = '.', { secret = false } = {}) =>
      writeTo(resolve(cwd, path), name, async (file) =>
        secret ? replaceFile(file, content, PRIVATE) : writeFile(file, content),
      ),
  };
  return files;
}

/** Writes to `place`, or if that is a folder, to a file in it that did not exist before. */
export async function writeTo(place: string, name: string, write: (file: string) => Promise<void>): Promise<string> {
  try {
    const file = (await isFolder(place)) ? await claimName(place, name) : place;
    await write(file);
    return file;
  } catch (error) {
    throw new SurefootError('failed', `cannot write to ${quote(place)}: ${causeOf(error)}`, {
      next: advise`Give another ${flag('output')}.`,
    });
  }
}

async function claimName(folder: string, suggested: string): Promise<string> {
  // The name is the page's, and must not lead out of the folder or hide in it.
  const name =
    basename(suggested.replace(/[\\:\p{C}]/gu, '_'))
      .replace(/^\.+/, '')
      .slice(-150) || 'download';
  const extension = extname(name);
  for (let copy = 0; ; copy++) {
    const file = join(folder, copy === 0 ? name : `${basename(name, extension)}-${copy}${extension}`);
    try {
      await (await open(file, 'wx')).close();
      return file;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
    }
  }
}
