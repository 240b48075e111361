import { z } from 'zod';
import { capped } from '../../text/text.ts';
import { defineCodingTool, pathSchema, showPath } from '../tool.ts';
import { commandLine, isUnder, ownerOf, type Repository, type Tests, withDependents } from './module.ts';
import { repositoryOf } from './repository.ts';

export const READING_MS = 120_000;
const MAX_LISTED = 60;
const MAX_COMMANDS = 10;

/** The paths of the modules that own the changed files and folders, and then of those that depend on them. */
export async function affectedBy(repository: Repository, paths: string[]): Promise<string[]> {
  const { modules } = repository;
  const ownersOf = (path: string) =>
    [ownerOf(modules, path), ...modules.filter((module) => isUnder(path, module.path))].map((module) => module.path);
  const spreading = paths.filter((path) => repository.spreads(path)).flatMap(ownersOf);
  // No package depends on the root, but the root's settings apply to them all.
  const starts = repository.kind === 'npm' && spreading.includes('.') ? ownersOf('.') : spreading;
  return [...new Set([...paths.flatMap(ownersOf), ...withDependents((await repository.graph()).edges, starts)])];
}

export const showPaths = (paths: string[]) => capped(paths.map(showPath), MAX_LISTED).join(', ') || 'none';

export function testLines({ tests, widerTests }: Tests): string[] {
  if (tests.length === 0) return ['tests: none is known to reach it'];
  return [
    ...capped(
      tests.map((command) => `tests: ${commandLine(command)}`),
      MAX_COMMANDS,
    ),
    ...capped(
      widerTests.map((command) => `wider tests: ${commandLine(command)}`),
      MAX_COMMANDS,
    ),
  ];
}

export const testData = ({ tests, widerTests }: Tests) => ({
  tests: tests.map(commandLine),
  widerTests: widerTests.map(commandLine),
});

export const impact = defineCodingTool({
  name: 'impact',
  description:
    'For a change to a file or folder: the module that owns it, the modules that it affects, the smallest test commands, and the wider ones. Tests are found by imports, and by the commands and messages that they share with the code. It runs nothing.',
  parameters: z.strictObject({ path: pathSchema }),
  risk: 'read',
  timeoutMs: () => READING_MS,
  async execute({ path: given }, { workspace, deadline }) {
    const path = workspace.gate.show(workspace.find(given));
    const repository = await repositoryOf(workspace, deadline);
    const owner = ownerOf(repository.modules, path);
    const affected = await affectedBy(repository, [path]);
    const tests = await repository.testsFor([path]);
    return {
      exit: 0,
      lines: [`owner: ${showPath(owner.path)}`, `affected: ${showPaths(affected)}`, ...testLines(tests)],
      data: { path, owner, affected, ...testData(tests) },
    };
  },
});
