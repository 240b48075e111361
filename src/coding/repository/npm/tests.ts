// Chooses the tests for a change: the few that were written for the changed code, and the others that reach it.
import { posix } from 'node:path';
import { isUnder, type Module, ownerOf, reachedFrom, type Tests } from '../module.ts';
import type { ScriptSummary } from './scripts.ts';
import { type TestSuite, testCommands } from './test-commands.ts';
import { rankTests } from './test-ranking.ts';

export const isTest = (path: string) => /(\.(test|spec)|(^|\/)__tests__\/.*)\.[cm]?[jt]sx?$/.test(path);

/** Whether a file configures its whole folder, though nothing imports it. */
export const isSettings = (path: string) =>
  /^(package(-lock)?\.json|pnpm-lock\.yaml|yarn\.lock|tsconfig.*\.json|(vite|vitest|jest)\.config\.\w+)$/.test(
    posix.basename(path),
  );

interface Codebase extends Omit<TestSuite, 'tests' | 'needsSetup'> {
  modules: Module[];
  scripts: Map<string, ScriptSummary>;
}

const STARTS_PROGRAMS = /^((node:)?child_process|execa|playwright(-core)?|@playwright\/test|puppeteer(-core)?)$/;

export function testsReaching(paths: string[], codebase: Codebase): Tests {
  const { files, modules, imports, scripts } = codebase;
  const tests = files.filter(isTest);
  const edges = imports.filter(({ isType }) => !isType);
  const importers = new Map<string, string[]>();
  for (const { from, to } of edges) if (to) importers.set(to, [...(importers.get(to) ?? []), from]);
  const importersOf = (file: string) => {
    const owner = ownerOf(modules, file);
    const byName = owner.kind === 'npm' && !isTest(file) ? importers.get(owner.path) : undefined;
    return [...new Set([...(importers.get(file) ?? []), ...(byName ?? [])])];
  };
  const dependingOn = (starts: string[]) => new Set(reachedFrom(starts, importersOf));

  const scopes = paths.map((path) => (isSettings(path) ? posix.dirname(path) : path));
  const changed = files.filter((file) => scopes.some((scope) => isUnder(scope, file)));
  const reaching = dependingOn(changed);
  // A test that starts a program, or imports a build, can run code that its imports do not show.
  const opaque = dependingOn(
    edges
      .filter(({ specifier, to }) => STARTS_PROGRAMS.test(specifier) || (specifier.startsWith('.') && !to))
      .map(({ from }) => from),
  );
  const importsCode = new Set(edges.flatMap(({ from, to }) => (to ? from : [])));
  const candidates = tests.filter((test) => reaching.has(test) || opaque.has(test) || !importsCode.has(test));

  const nearest = paths.flatMap((path) => {
    const own = changed.filter((file) => isUnder(path, file));
    const direct = [...own, ...own.flatMap(importersOf)].filter(isTest);
    const sources = own.filter((file) => !isTest(file) && scripts.has(file));
    // Code with tests of its own needs no help from those of its callers.
    const callersOf = (file: string) => (direct.length > 0 ? [] : importersOf(file).filter((each) => !isTest(each)));
    return [...new Set([...rankTests(sources, candidates, { scripts, callersOf }), ...direct])];
  });
  const reached = tests.filter((test) => reaching.has(test));
  const near = nearest.length > 0 ? [...new Set(nearest)] : reached;
  const usesPackages = dependingOn(edges.flatMap(({ from, to }) => (to && !files.includes(to) ? from : [])));
  const suite = { ...codebase, tests, needsSetup: (test: string) => opaque.has(test) || usesPackages.has(test) };
  return {
    tests: testCommands(near, suite),
    widerTests: testCommands(
      reached.filter((test) => !near.includes(test)),
      suite,
    ),
  };
}
