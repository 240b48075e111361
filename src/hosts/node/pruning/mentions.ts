// A batch's evidence may say where a row's download went, and a workflow may upload one.
import { createReadStream } from 'node:fs';
import { basename, join } from 'node:path';
import { createInterface } from 'node:readline';
import { namesIn } from '../records.ts';

/** A name may have spaces, so nothing shows where it ends, and each length is tried. */
const AFTER_FOLDER = /downloads[\\/]+(?=(.{1,320}))/g;

/** Those of the downloads whose name a journal or a workflow has. They are read as text, so a damaged one counts too. */
export async function mentionedAmong(home: string, downloads: string[]): Promise<Set<string>> {
  if (downloads.length === 0) return new Set();
  const spelt = (path: string) => JSON.stringify(basename(path)).slice(1, -1);
  const unseen = new Set(downloads.map(spelt));
  const files = ['batches', 'workflows'].flatMap((folder) =>
    namesIn(join(home, folder)).flatMap((name) => (/\.jsonl?$/.test(name) ? join(home, folder, name) : [])),
  );
  for (const file of files)
    for await (const line of createInterface({ input: createReadStream(file) }))
      for (const [, rest = ''] of line.matchAll(AFTER_FOLDER))
        for (let end = 1; end <= rest.length; end++) unseen.delete(rest.slice(0, end));
  return new Set(downloads.filter((path) => !unseen.has(spelt(path))));
}
