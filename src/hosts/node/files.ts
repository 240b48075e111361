import { access, constants, mkdir, open, opendir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname, extname, join, resolve, sep } from 'node:path';
import { advise, flag } from '../../contracts/advice.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { FilesPort } from '../../contracts/ports.ts';
import { causeOf, codeOf } from '../../system/files.ts';
import { type Fill, namesStream, targetAt, writeOutput } from '../../system/output-file.ts';
import { decodeText } from '../../text/encoding.ts';
import { quote } from '../../text/text.ts';

const MAX_FILES_IN_FOLDER = 10_000;
const WINDOWS_DEVICE = /^(nul|con|prn|aux|com\d|lpt\d)$/i;

const isFolder = (path: string) =>
  stat(path).then(
    (stats) => stats.isDirectory(),
    () => false,
  );

const unreadable = (path: string, why: string, next = 'Check the path; a relative one starts at the current folder.') =>
  new SurefootError('usage', `cannot read ${quote(path)}: ${why}`, { next });

const unwritable = (code: 'usage' | 'failed', path: string, why: string) =>
  new SurefootError(code, `cannot write to ${quote(path)}: ${why}`, { next: advise`Give another ${flag('output')}.` });

/** The files of a caller whose relative paths start at `cwd`. Only one `inThisProcess` has our /dev/stdout. */
export function filesAt(cwd: string, { inThisProcess = false } = {}): FilesPort {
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

    async uploadableFolder(given) {
      const path = await files.folder(given);
      const found: string[] = [];
      for await (const entry of await opendir(path, { recursive: true })) {
        if (!entry.isDirectory() && found.push(join(entry.parentPath, entry.name)) > MAX_FILES_IN_FOLDER)
          throw unreadable(path, `it has more than ${MAX_FILES_IN_FOLDER} files`, 'Give a smaller folder.');
      }
      return { path, files: found };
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
      if (namesStream(path) && !inThisProcess)
        throw unwritable('usage', path, 'the session runs in another process, which does not have that stream');
      // Node would make a file of that name, which most programs can neither open nor delete.
      if (process.platform === 'win32' && WINDOWS_DEVICE.test(basename(path)))
        throw unwritable('usage', path, 'Windows keeps that name for a device');
      try {
        const old = await targetAt(path);
        const folder = given.endsWith(sep) || given.endsWith('/') || old?.isDirectory() ? path : dirname(path);
        await mkdir(folder, { recursive: true });
        if (old) await access(path, constants.W_OK);
        if (!old || (old.isFile() && !namesStream(path))) await access(folder, constants.W_OK);
        return path;
      } catch (error) {
        throw unwritable('usage', path, causeOf(error));
      }
    },

    async versionOf(given) {
      const stats = await targetAt(resolve(cwd, given));
      return stats?.isFile() ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : undefined;
    },

    save: (content, name, path = '.', options) =>
      writeTo(resolve(cwd, path), name, (draft) => writeFile(draft, content), options),
  };
  return files;
}

/** Writes to `destination`, or if that is a folder, to a file in it that did not exist before. */
export async function writeTo(
  destination: string,
  name: string,
  fill: Fill,
  options?: { secret?: boolean },
): Promise<string> {
  let claimed: string | undefined;
  try {
    if (await isFolder(destination)) claimed = await claimName(destination, name);
    await writeOutput(claimed ?? destination, fill, options);
    return claimed ?? destination;
  } catch (error) {
    if (claimed) await rm(claimed, { force: true });
    throw unwritable('failed', destination, causeOf(error));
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
      if (codeOf(error) !== 'EEXIST') throw error;
    }
  }
}
