// Writing a file that the user has named, so that a failure leaves what was there.
import { createReadStream, createWriteStream, type Stats } from 'node:fs';
import { access, chmod, chown, constants, mkdtemp, open, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { Deadline } from '../contracts/deadline.ts';
import { codeOf, draftOf, PRIVATE } from './files.ts';
import { realPath } from './paths.ts';
import { renameWhenFree } from './rename.ts';

/** Puts the content into a draft, which exists and is empty. */
export type Fill = (draft: string) => Promise<void>;

const READER_MS = 5000;

/** Whether the path means one of the open streams of whichever process uses it. */
export const namesStream = (path: string) => /^\/(dev\/(std(in|out|err)|tty|fd\/\d+)|proc\/self\/fd\/\d+)$/.test(path);

/** What a path leads to, through any links. */
export function targetAt(path: string): Promise<Stats | undefined> {
  return stat(path).catch((error) => (codeOf(error) === 'ENOENT' ? undefined : Promise.reject(error)));
}

/**
 * A file is replaced only once the new one is whole, and keeps its mode and owner; a `secret` one becomes private. A
 * link stays, and leads to the new file. A device or a pipe is written to.
 */
export async function writeOutput(path: string, fill: Fill, { secret = false } = {}): Promise<void> {
  const old = await targetAt(path);
  if (old && (!old.isFile() || namesStream(path))) return writeThrough(path, old, fill);
  // A rename asks only for the right to change the folder.
  if (old) await access(path, constants.W_OK);

  const file = realPath(path, path);
  const draft = draftOf(file);
  const handle = await open(draft, 'wx', secret || old ? PRIVATE : undefined);
  try {
    await fill(draft);
    // A network's disk may say only now that it is full.
    await handle.sync();
    await handle.close();
    // Only root can give a file away, and some file systems have neither owners nor modes.
    if (old) await Promise.allSettled([chown(draft, old.uid, old.gid)]);
    if (old || secret) await Promise.allSettled([chmod(draft, old && !secret ? old.mode & 0o777 : PRIVATE)]);
    // A file that is mounted by itself, as into a container, cannot be replaced.
    await renameWhenFree(draft, file).catch((error) =>
      codeOf(error) === 'EBUSY' ? pour(draft, file) : Promise.reject(error),
    );
  } finally {
    await handle.close();
    await rm(draft, { force: true });
  }
}

const pour = (from: string, to: string) => pipeline(createReadStream(from), createWriteStream(to));

async function writeThrough(path: string, target: Stats, fill: Fill): Promise<void> {
  const folder = await mkdtemp(join(tmpdir(), 'surefoot-output-'));
  try {
    const draft = join(folder, 'draft');
    await (await open(draft, 'wx')).close();
    await fill(draft);
    const held = target.isFIFO() ? await awaitReader(path) : undefined;
    await pour(draft, path).finally(() => held?.close());
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Opening a pipe in the usual way would wait for good. Its reader sees the end when the returned handle is closed. */
async function awaitReader(pipe: string) {
  const tryOpen = () =>
    open(pipe, constants.O_WRONLY | constants.O_NONBLOCK).catch((error) =>
      codeOf(error) === 'ENXIO' ? undefined : Promise.reject(error),
    );
  const handle = await new Deadline(READER_MS).poll(tryOpen);
  if (handle) return handle;
  throw new Error('nothing reads from that pipe');
}
