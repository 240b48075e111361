// The test files that reach a change through imports, and the commands that run them.
import { posix } from 'node:path';
import type { Workspace } from '../../workspace/workspace.ts';
import { noting, readJson } from '../manifest.ts';
import {
  asOperand,
  type Command,
  foldersWith,
  isUnder,
  type Module,
  ownerOf,
  reachedFrom,
  type Tests,
  upwardFrom,
} from '../module.ts';
import type { Import } from './imports.ts';
import { dependenciesIn } from './packages.ts';

export const isTest = (path: string) => /(\.(test|spec)|(^|\/)__tests__\/.*)\.[cm]?[jt]sx?$/.test(path);

/** It bears on all of its folder, though nothing imports it. */
export const isSettings = (path: string) =>
  /^(package(-lock)?\.json|pnpm-lock\.yaml|yarn\.lock|tsconfig.*\.json|(vite|vitest|jest)\.config\.\w+)$/.test(
    posix.basename(path),
  );

const npx = (...args: string[]) => ['npx', '--no-install', ...args];
/** Each is known by what a test imports, else by its package's test script, else by its package's dependencies. */
const RUNNERS = [
  { imported: 'vitest', called: 'vitest', argv: npx('vitest', 'run') },
  { imported: '@jest/globals', called: 'jest', argv: npx('jest', '--runTestsByPath') },
  { imported: 'mocha', called: 'mocha', argv: npx('mocha') },
  { imported: '@playwright/test', called: 'playwright test', argv: npx('playwright', 'test') },
  { imported: 'node:test', called: 'node --test', argv: ['node', '--test'] },
];

interface Known {
  workspace: Workspace;
  files: string[];
  modules: Module[];
  imports: Import[];
}

export function testsReaching(paths: string[], known: Known): Tests {
  const { files, modules, imports } = known;
  const scopes = paths.map((path) => (isSettings(path) ? posix.dirname(path) : path));
  const changed = files.filter((file) => scopes.some((scope) => isUnder(scope, file)));
  const importers = new Map<string, string[]>();
  for (const { from, to, isType } of imports)
    if (to && !isType) importers.set(to, [...(importers.get(to) ?? []), from]);
  const importersOf = (file: string) => {
    const owner = ownerOf(modules, file);
    const byName = owner.kind === 'npm' && !isTest(file) ? importers.get(owner.path) : undefined;
    return [...(importers.get(file) ?? []), ...(byName ?? [])];
  };
  const reaching = reachedFrom(changed, importersOf).filter(isTest).sort();

  // Where tests go through one entry, most reach everything. The nearest are those that were written for this code.
  const direct = new Set([...changed, ...changed.flatMap((file) => importers.get(file) ?? [])]);
  const written = new Set(paths.flatMap((path) => (isTest(path) ? [] : writtenFor(path, known))));
  const nearest = files.filter((file) => isTest(file) && (direct.has(file) || written.has(file)));
  const near = nearest.length > 0 ? nearest : reaching;
  return {
    tests: commandsFor(near, known),
    widerTests: commandsFor(
      reaching.filter((test) => !near.includes(test)),
      known,
    ),
  };
}

/**
 * By names alone, since a test that starts the built program imports nothing of it. For src/shop/cart/total.ts they
 * are the tests called `total` in a folder `cart` or `shop`, else all for `cart`, else all for `shop`.
 */
function writtenFor(path: string, { files, modules }: Known): string[] {
  const owner = ownerOf(modules, path);
  if (owner.path === '.') return [];
  const wordsOf = (file: string) => file.split(/[/.]/);
  const [stem = '', ...folders] = upwardFrom(path)
    .filter((each) => isUnder(owner.path, each) && !/(^|\/)src$/.test(each))
    .map((each) => posix.parse(each).name);
  const tests = files.filter((file) => isTest(file) && [owner.path, '.'].includes(ownerOf(modules, file).path));
  const own = tests.filter((test) => isUnder(owner.path, test));
  const called = (name: string) => tests.filter((test) => wordsOf(test).includes(name));
  const namesakes = called(stem).filter(
    (test) => folders.length === 0 || folders.some((name) => wordsOf(test).includes(name)),
  );
  const names = files.includes(path) ? folders : [stem, ...folders];
  const choices = path === owner.path ? [[...own, ...namesakes]] : [namesakes, ...names.map(called), own];
  return choices.find((found) => found.length > 0) ?? [];
}

function commandsFor(tests: string[], { workspace, files, imports }: Known): Command[] {
  const folders = foldersWith('package.json', files);
  const manifests = new Map(
    folders.map((folder) => [folder, noting([], () => readJson(workspace, posix.join(folder, 'package.json')))]),
  );
  const commands = new Map<string, Command>();
  for (const test of tests) {
    const around = upwardFrom(test).filter((folder) => manifests.has(folder));
    const specifiers = imports.filter(({ from }) => from === test).map(({ specifier }) => specifier);
    const runner =
      RUNNERS.find(({ imported }) => specifiers.includes(imported)) ??
      around.flatMap((folder) => {
        const json = manifests.get(folder);
        return [
          ...RUNNERS.filter(({ called }) => json?.text('scripts', 'test')?.includes(called)),
          ...RUNNERS.filter(({ called }) => dependenciesIn(json).includes(called)),
        ];
      })[0];
    // A package with no test script of its own is tested from above.
    const cwd = around.find((folder) => manifests.get(folder)?.text('scripts', 'test')) ?? '.';
    const key = `${runner?.called} ${cwd}`;
    const command = commands.get(key) ?? { argv: [...(runner?.argv ?? ['npm', 'test'])], cwd };
    if (runner) command.argv.push(asOperand(posix.relative(cwd, test)));
    commands.set(key, command);
  }
  return [...commands.values()];
}
