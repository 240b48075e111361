import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';

/** The nearest folder with a `.git`, which in a worktree is a file. Outside any repository, the folder itself. */
export function projectOf(cwd: string): string {
  for (let folder = cwd; ; folder = dirname(folder)) {
    if (existsSync(join(folder, '.git'))) return folder;
    if (dirname(folder) === folder) return cwd;
  }
}
