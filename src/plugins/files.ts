// A plugin's folder, read into memory once, so that what is approved is what is copied.

import { createHash, randomUUID } from 'node:crypto';
import { mkdir, readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { type Deadline, outOfTime } from '../contracts/deadline.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { renameWhenFree } from '../system/rename.ts';
import { decodeText } from '../text/encoding.ts';
import { capped, quote } from '../text/text.ts';
import { checkManifest, type Flaw, MANIFEST, type Manifest } from './manifest.ts';
import { sourceNewerThanBuild } from './stale-build.ts';

const MAX_ENTRIES = 1000;
const MAX_MEGABYTES = 20;

export interface PluginFiles {
  manifest: Manifest;
  /** Each file's content, by its path in the folder. */
  files: Map<string, Buffer>;
  hash: string;
  /** A source that was changed after the last build. */
  newerSource: string | undefined;
}

export const flawLines = (flaws: Flaw[]) =>
  capped(
    flaws.map(({ message }) => quote(message, 300)),
    10,
  );

export async function readPlugin(folder: string, deadline: Deadline): Promise<PluginFiles> {
  const refusal = (why: string, next: string, details?: string[]) =>
    new SurefootError('failed', `${quote(folder)} ${why}`, { next, details });
  const files = new Map<string, Buffer>();
  const changed = new Map<string, number>();
  let [entries, bytes] = [0, 0];

  const walk = async (within: string): Promise<void> => {
    for (const entry of await readdir(join(folder, within), { withFileTypes: true })) {
      const path = posix.join(within, entry.name);
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (deadline.passed) throw outOfTime();
      if (!entry.isDirectory() && !entry.isFile())
        throw refusal(`holds ${quote(path)}, which is a link or a special file`, 'Put a plain file in its place.');
      const { size, mtimeMs } = await stat(join(folder, path));
      bytes += size;
      if (entry.isFile()) changed.set(path, mtimeMs);
      if (++entries > MAX_ENTRIES || bytes > MAX_MEGABYTES * 2 ** 20)
        throw refusal(`has more than ${MAX_ENTRIES} files or ${MAX_MEGABYTES} MB`, 'Keep only what the plugin needs.');
      if (entry.isDirectory()) await walk(path);
      else files.set(path, await readFile(join(folder, path)));
    }
  };
  try {
    if ((await readdir(folder)).includes(MANIFEST)) await walk('');
  } catch (error) {
    throw error instanceof SurefootError
      ? error
      : refusal(`cannot be read: ${quote(messageOf(error))}`, 'Check its files.');
  }

  const text = files.get(MANIFEST);
  if (!text) throw refusal(`has no ${MANIFEST}`, "Give the plugin's own folder.");
  const { value: manifest, flaws } = checkManifest(decodeText(text));
  if (!manifest) throw refusal(`has a ${MANIFEST} that cannot be used`, 'Mend it.', flawLines(flaws));
  if (!files.has(posix.normalize(manifest.entry)))
    throw refusal(`lacks its entry, ${manifest.entry}`, 'Build the plugin first.');
  const newerSource = sourceNewerThanBuild(posix.normalize(manifest.entry), changed);
  return { manifest, files, hash: hashOf(files), newerSource };
}

function hashOf(files: PluginFiles['files']): string {
  const hash = createHash('sha256');
  for (const [path, bytes] of [...files].sort(([a], [b]) => (a < b ? -1 : 1)))
    hash.update(`${path}\0${bytes.length}\0`).update(bytes);
  return hash.digest('hex');
}

/** Replaces any existing copy, which may be damaged. */
export async function copyPlugin({ files }: PluginFiles, folder: string): Promise<void> {
  const draft = `${folder}.${randomUUID()}`;
  // Makes .js files ES modules, whatever package.json lies above Surefoot's home.
  const all = new Map([['package.json', Buffer.from('{ "type": "module" }\n')], ...files]);
  try {
    for (const [path, bytes] of all) {
      await mkdir(dirname(join(draft, path)), { recursive: true, mode: 0o700 });
      await writeFile(join(draft, path), bytes, { mode: 0o600 });
    }
    await discard(folder);
    await renameWhenFree(draft, folder);
  } catch (error) {
    await discard(draft);
    throw new SurefootError('failed', `cannot copy the plugin: ${quote(messageOf(error))}`);
  }
}

export const discard = (folder: string) => rm(folder, { recursive: true, force: true });
