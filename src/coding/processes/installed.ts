// TypeScript and ripgrep weigh more than all of Surefoot, so they do not come with it. They are found when needed.
import { existsSync, readFileSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { SurefootError } from '../../contracts/errors.ts';
import { PACKAGE_ROOT } from '../../system/package.ts';
import { isWithin } from '../../system/paths.ts';
import { findOnPath, pathFolders } from '../../system/programs.ts';
import { upwardFrom } from '../repository/module.ts';
import type { CodingContext } from '../tool.ts';

type Context = Pick<CodingContext, 'workspace' | 'env'>;

/** The first major version with a language server, and with the flags that check a file outside any project. */
export const MODERN_TYPESCRIPT = 7;
export const INSTALL_TYPESCRIPT = `Add typescript ${MODERN_TYPESCRIPT} or later to the workspace, or have the user run \`npm install --global typescript\`.`;

/** The real folder of the package that code in `from` would import. `require.resolve` would cache a miss. */
function packageNear(from: string, name: string): string | undefined {
  const places = createRequire(join(from, 'package.json')).resolve.paths(name) ?? [];
  const folder = places.map((modules) => join(modules, name)).find((path) => existsSync(path));
  return folder && realpathSync(folder);
}

/** ripgrep runs outside the sandbox, so it is never taken from a PATH folder that a model can write to. */
export function findRipgrep(root: string, env: NodeJS.ProcessEnv): string {
  const wrapper = packageNear(PACKAGE_ROOT, '@vscode/ripgrep');
  const binaries = wrapper && packageNear(wrapper, `@vscode/ripgrep-${process.platform}-${process.arch}`);
  if (binaries) return join(binaries, 'bin', process.platform === 'win32' ? 'rg.exe' : 'rg');
  const found = pathFolders(env)
    .flatMap((PATH) => findOnPath('rg', { PATH }) ?? [])
    .find((path) => !isWithin(root, path) && !isWithin(root, realpathSync(path)));
  if (found) return found;
  throw new SurefootError('failed', 'ripgrep is not installed, and the coding tools need it to list and search files', {
    next: "Only the user can install it: the system's package ripgrep, or `npm install --global @vscode/ripgrep` beside a global Surefoot.",
  });
}

/** The folders of the TypeScript packages beside Surefoot and on the PATH. */
export function installedTypeScripts(env: NodeJS.ProcessEnv): string[] {
  const onPath = findOnPath('tsc', env);
  const beside = packageNear(PACKAGE_ROOT, 'typescript');
  return [beside, onPath && join(realpathSync(onPath), '../..')].flatMap((folder) =>
    folder?.endsWith(join('node_modules', 'typescript')) ? folder : [],
  );
}

/** The commands that may start `tsc`, the workspace's own first. The sandbox may hide one behind a symbolic link. */
export function compilersFor({ workspace: { root }, env }: Context, { folder = '.', since = 0 } = {}): string[][] {
  const own = upwardFrom(folder)
    .map((each) => join(root, each, 'node_modules', 'typescript'))
    .filter((path) => existsSync(path) && isWithin(root, realpathSync(path)));
  return [...new Set([...own, ...installedTypeScripts(env)])]
    .filter((path) => existsSync(join(path, 'bin', 'tsc')) && majorVersionOf(path) >= since)
    .map((path) => [process.execPath, join(path, 'bin', 'tsc')]);
}

/** Returns 0 if the package's manifest cannot be read. */
function majorVersionOf(folder: string): number {
  try {
    return Number.parseInt(JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8')).version, 10) || 0;
  } catch {
    return 0;
  }
}

export function findCompiler(context: Context, wanted: { folder?: string; since?: number }): string[] {
  const [compiler] = compilersFor(context, wanted);
  if (compiler) return compiler;
  const name = wanted.since ? `TypeScript ${wanted.since} or later` : 'TypeScript';
  throw new SurefootError('failed', `${name} is not installed, so nothing was compiled`, { next: INSTALL_TYPESCRIPT });
}
