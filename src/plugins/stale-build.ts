import { posix } from 'node:path';

/** A git clone or a copy writes the build and the source in any order, moments apart. */
const SAME_TIME_MS = 1000;
const SCRIPT = /\.[cm]?js$/;
const TYPESCRIPT = /(?<!\.d)\.[cm]?tsx?$/;
const NOT_BUILT = /(^|\/)(tests?|__tests__)\/|\.(test|spec|config)\.\w+$/;

/** The source that was changed last, if that was after the last build. `changed` has each file's time, by its path. */
export function sourceNewerThanBuild(entry: string, changed: Map<string, number>): string | undefined {
  const folder = posix.dirname(entry);
  const isBuilt = (path: string) => SCRIPT.test(path) && (folder === '.' || path.startsWith(`${folder}/`));
  const newestFirst = [...changed].sort(([, a], [, b]) => b - a);
  const sources = newestFirst.filter(
    ([path]) =>
      !isBuilt(path) && !NOT_BUILT.test(path) && (TYPESCRIPT.test(path) || (SCRIPT.test(path) && /^src\//.test(path))),
  );
  // A handwritten entry has no source of the same name, and no build folder.
  const stem = posix.parse(entry).name;
  if (/^(\.|src)$/.test(folder) && !sources.some(([path]) => posix.parse(path).name === stem)) return undefined;
  // An incremental build rewrites only what changed, so the newest built file dates the build.
  const [, builtAt = 0] = newestFirst.find(([path]) => isBuilt(path)) ?? [];
  const [source, editedAt = 0] = sources[0] ?? [];
  return editedAt > builtAt + SAME_TIME_MS ? source : undefined;
}
