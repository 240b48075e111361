// The commands that run some test files: with their package's runner, and for Vitest as the package's own scripts do.

import { join, posix } from 'node:path';
import picomatch from 'picomatch';
import { entryAt } from '../../../system/paths.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { catchMalformed, type Json, readJsonManifest } from '../manifest.ts';
import { asOperand, foldersWith, isUnder, type ShellCommand, upwardFrom } from '../module.ts';
import type { ResolvedImport } from './imports.ts';
import { dependenciesIn } from './packages.ts';
import { vitestProjects } from './vitest-projects.ts';

export interface TestSuite {
  workspace: Workspace;
  files: string[];
  tests: string[];
  imports: ResolvedImport[];
  /** False for a test that runs on the sources alone. */
  needsSetup(test: string): boolean;
}

const npx = (...args: string[]) => ['npx', '--no-install', ...args];
const VITEST = { imported: 'vitest', called: 'vitest', argv: npx('vitest', 'run') };
/** A test's runner is the one that it imports, else the one in its package's test script or dependencies. */
const RUNNERS = [
  VITEST,
  { imported: '@jest/globals', called: 'jest', argv: npx('jest', '--runTestsByPath') },
  { imported: 'mocha', called: 'mocha', argv: npx('mocha') },
  { imported: '@playwright/test', called: 'playwright test', argv: npx('playwright', 'test') },
  { imported: 'node:test', called: 'node --test', argv: ['node', '--test'] },
];
/** A longer list is split over several commands, since a command that is cut short would not run. */
const MAX_OPERANDS = 30;
/** Up to this many files are named one by one, and never by their folder. */
const MAX_NAMED = 8;
/** Plain words and `&&`, with no quotes, variables or other shell syntax. */
const PLAIN_SCRIPT = /^(?:[\w@:,./ -]|&&|(?<=--[\w.-]+)=|(?<=--project )"[\w*-]+")+$/;

export function testCommands(tests: string[], suite: TestSuite): ShellCommand[] {
  const { workspace, files, imports } = suite;
  const manifests = new Map(
    foldersWith('package.json', files).map((folder) => [
      folder,
      catchMalformed([], () => readJsonManifest(workspace, posix.join(folder, 'package.json'))),
    ]),
  );
  const vitests = new Map<string, ReturnType<typeof vitestIn>>();
  const groups = new Map<string, { command: ShellCommand; runner: typeof VITEST | undefined; members: string[] }>();
  for (const test of tests) {
    const around = upwardFrom(test).filter((folder) => manifests.has(folder));
    const specifiers = imports.filter(({ from }) => from === test).map(({ specifier }) => specifier);
    const runner =
      RUNNERS.find(({ imported }) => specifiers.includes(imported)) ??
      around.flatMap((folder) => runnersOf(manifests.get(folder)))[0];
    // A package with no test script of its own is tested from the one around it.
    const cwd = around.find((folder) => manifests.get(folder)?.text('scripts', 'test')) ?? '.';
    if (runner === VITEST && !vitests.has(cwd)) vitests.set(cwd, vitestIn(cwd, manifests.get(cwd), suite));
    const { options = [], setup = [] } = (runner === VITEST && vitests.get(cwd)?.(posix.relative(cwd, test))) || {};
    const command = { argv: [...(runner?.argv ?? ['npm', 'test']), ...options], setup, cwd };
    const group = groups.get(JSON.stringify(command)) ?? { command, runner, members: [] };
    groups.set(JSON.stringify(command), group);
    group.members.push(test);
  }

  return [...groups.values()].flatMap(({ command: { argv, setup = [], cwd = '.' }, runner, members }) => {
    if (!runner) return { argv, cwd };
    const paths = runner === VITEST && members.length > MAX_NAMED ? byFolder(members, suite.tests, cwd) : members;
    const operands = paths.map((path) => asOperand(posix.relative(cwd, path) + (path.endsWith('/') ? '/' : '')));
    return Array.from({ length: Math.ceil(operands.length / MAX_OPERANDS) }, (_, at) => ({
      argv: [...argv, ...operands.slice(at * MAX_OPERANDS, (at + 1) * MAX_OPERANDS)],
      setup: members.some(suite.needsSetup) ? setup : [],
      cwd,
    }));
  });
}

const runnersOf = (manifest: Json | undefined) => [
  ...RUNNERS.filter(({ called }) => manifest?.text('scripts', 'test')?.includes(called)),
  ...RUNNERS.filter(({ called }) => dependenciesIn(manifest).includes(called)),
];

/** Names a folder in place of its tests, where most of them are wanted. */
function byFolder(wanted: string[], all: string[], cwd: string): string[] {
  const countIn = (folder: string, tests: string[]) => tests.filter((test) => isUnder(folder, test)).length;
  const isMostly = (folder: string) => folder !== cwd && 2 * countIn(folder, wanted) > countIn(folder, all);
  return [...new Set(wanted.map((test) => (isMostly(posix.dirname(test)) ? `${posix.dirname(test)}/` : test)))];
}

/**
 * Returns how to run a test of the package in `folder`: in the first project that includes it, with the set-up steps
 * and the options of the narrowest script that runs it there.
 */
function vitestIn(folder: string, manifest: Json | undefined, { workspace, files, tests }: TestSuite) {
  const projects = vitestProjects(workspace, files, folder);
  const own = tests.filter((test) => isUnder(folder, test)).map((test) => posix.relative(folder, test));
  const isInstalled = (program = '') => entryAt(join(workspace.root, 'node_modules/.bin', program));
  const scripts = (manifest?.keys('scripts') ?? []).flatMap((name) => {
    const text = manifest?.text('scripts', name) ?? '';
    const steps = text.split('&&').map((step) => step.trim().split(/ +/));
    const [program, verb, ...args] = steps.pop() ?? [];
    if (!PLAIN_SCRIPT.test(text) || program !== 'vitest' || verb !== 'run') return [];
    const words = args.flatMap((arg) => (arg.startsWith('--project=') ? arg.split('=') : arg));
    const named = words.filter((_, at) => words[at - 1] === '--project').map((name) => name.replaceAll('"', ''));
    const rest = words.filter((word, at) => word !== '--project' && words[at - 1] !== '--project');
    const filters = rest.filter(
      (word) => /^\w/.test(word) && word.includes('/') && own.some((test) => test.includes(word)),
    );
    const runs = (test: string) =>
      (filters.length === 0 || filters.some((filter) => test.includes(filter))) &&
      (named.length === 0 || picomatch.isMatch(projectOf(test) ?? '-', named));
    const setup = [
      ...(manifest?.text('scripts', `pre${name}`) ? [['npm', 'run', `pre${name}`]] : []),
      ...steps.map((step) => (isInstalled(step[0]) ? npx(...step) : step)),
    ];
    const options = rest.filter((word) => !filters.includes(word));
    // Another config has other tests, which are not known here.
    if (options.some((option) => /^(-c|--config|--dir|--root)\b/.test(option))) return [];
    return { runs, setup, options, size: own.filter(runs).length };
  });
  scripts.sort((a, b) => a.size - b.size || a.options.length - b.options.length);

  function projectOf(test: string): string | undefined {
    return projects.find(({ includes }) => includes(test))?.name;
  }
  return (test: string) => {
    const { setup, options = [] } = scripts.find(({ runs }) => runs(test)) ?? {};
    const project = projectOf(test);
    return { setup, options: [...(project ? ['--project', project] : []), ...options] };
  };
}
