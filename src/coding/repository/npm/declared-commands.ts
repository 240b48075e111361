import { posix } from 'node:path';
import { type DeclaredCommand, SAMPLES } from '../module.ts';
import type { readImports } from './imports.ts';
import { isTest } from './tests.ts';

/** A file with more importers is a shared helper, whatever it is called. */
const MAX_IMPORTERS = 8;

const stemOf = (path: string) => posix.parse(path).name;

/** The tools, commands and flags of the repository's own program. Those in tests and examples do not count. */
export function declaredCommands({ scripts, imports }: Awaited<ReturnType<typeof readImports>>): DeclaredCommand[] {
  const isShared = (file: string) => imports.filter(({ to }) => to === file).length > MAX_IMPORTERS;
  return [...scripts]
    .filter(([path, { commands }]) => commands.length > 0 && !isTest(path) && !SAMPLES.test(path))
    .flatMap(([path, { commands }]) => {
      const used = imports.flatMap(({ from, to, isType }) => (from === path && to && !isType ? to : []));
      return commands.map((name) => {
        const stems = [stemOf(path), ...name.split(/[ _]/).slice(-1)].filter((stem) => stem !== 'index');
        return { name, path, namesakes: used.filter((file) => stems.includes(stemOf(file)) && !isShared(file)) };
      });
    });
}
