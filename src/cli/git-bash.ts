// Git Bash and MSYS2 take `/orders` for a file, and hand a Windows program `C:/Program Files/Git/orders` in its place.
import { existsSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';

/** The arguments as they were typed. One that does name a file of the shell's is left as it came. */
export function asTyped(argv: string[], { MSYSTEM, MSYS_NO_PATHCONV, PATH = '' }: NodeJS.ProcessEnv): string[] {
  if (process.platform !== 'win32' || !MSYSTEM || MSYS_NO_PATHCONV !== undefined) return argv;
  const programs = PATH.split(delimiter).find(
    (folder) => /\\usr\\bin\\?$/i.test(folder) && existsSync(join(folder, 'msys-2.0.dll')),
  );
  if (!programs) return argv;
  const root = join(resolve(programs, '../..'), '/').replaceAll('\\', '/');
  return argv.map((word) => {
    const at = word.indexOf(root);
    // It also rewrites what follows `=`, as in `--look-at=/orders` and `text=/month`.
    const isRewritten = at === 0 || (at > 0 && word[at - 1] === '=');
    return isRewritten && !isFile(word.slice(at)) ? word.slice(0, at) + word.slice(at + root.length - 1) : word;
  });
}

const isFile = (path: string) => existsSync(path) && statSync(path).isFile();
