import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

/** The folder of Surefoot's package.json. A bundle lies one folder down, and this file two. */
export const PACKAGE_ROOT = resolve(
  fileURLToPath(import.meta.url),
  import.meta.url.endsWith('.ts') ? '../../..' : '../..',
);
