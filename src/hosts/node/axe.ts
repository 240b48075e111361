import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { PACKAGE_ROOT } from '../../system/package.ts';

let source: string | undefined;

/** The source of axe-core, which the build puts into dist/, gzipped. */
export async function axeSource(): Promise<string> {
  source ??= gunzipSync(await readFile(join(PACKAGE_ROOT, 'dist', 'axe.min.js.gz'))).toString();
  return source;
}
