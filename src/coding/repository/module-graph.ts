import { posix } from 'node:path';
import { z } from 'zod';
import { capped, plural } from '../../text/text.ts';
import type { Result } from '../../tools/tool.ts';
import { type Finding, findingLine } from '../findings.ts';
import { defineCodingTool, pathSchema, showPath } from '../tool.ts';
import { READING_MS, showPaths, testData, testLines } from './impact.ts';
import { type Module, moduleCalled, ownerOf, type Repository, reachedFrom, withDependents } from './module.ts';
import { repositoryOf } from './repository.ts';

const MAX_CHARS = 14_000;
const MAX_DRIFT_SHOWN = 20;
const MAX_DRIFT_KEPT = 500;

function labelOf({ name, path, kind, registration, profiles = [] }: Module): string {
  const notes = [
    ...(name === posix.basename(path) ? [] : [showPath(name)]),
    ...(kind === 'cargo' ? ['crate'] : []),
    ...(registration === 'profile' ? [`only with the profile ${showPaths(profiles)}`] : []),
    ...(registration === 'unregistered' ? ['unregistered'] : []),
  ];
  return showPath(path) + (notes.length > 0 ? ` (${notes.join('; ')})` : '');
}

const driftLines = (drift: Finding[]) => [
  `drift: ${drift.length > 0 ? plural(drift.length, 'finding') : 'none'}`,
  ...capped(drift.map(findingLine), MAX_DRIFT_SHOWN),
];

async function wholeGraph(repository: Repository): Promise<Result> {
  const { edges, declared, drift } = await repository.graph();
  const modules = repository.modules.map((module) => ({
    ...module,
    dependsOn: edges.get(module.path) ?? [],
    declared: declared?.get(module.path),
  }));
  const rows = modules.map(
    (module) => labelOf(module) + (module.dependsOn.length > 0 ? ` → ${showPaths(module.dependsOn)}` : ''),
  );
  let room = MAX_CHARS;
  const shown = rows.filter((row) => {
    room -= row.length;
    return room >= 0;
  });
  const isUndeclared = repository.kind === 'npm' && !declared && drift.length === 0;
  return {
    exit: 0,
    lines: [
      `${repository.kind}: ${plural(modules.length, 'module')}${shown.length < rows.length ? `, of which ${shown.length} are shown; name one for more` : ''}`,
      ...shown,
      ...(isUndeclared ? ['drift: no graph is declared'] : driftLines(drift)),
    ],
    data: { kind: repository.kind, modules, drift: drift.slice(0, MAX_DRIFT_KEPT) },
  };
}

async function around(repository: Repository, module: Module): Promise<Result> {
  const graph = await repository.graph();
  const dependsOn = graph.edges.get(module.path) ?? [];
  const dependencies = reachedFrom([module.path], (path) => graph.edges.get(path) ?? []).slice(1);
  const dependents = withDependents(graph.edges, [module.path]).slice(1);
  const drift = graph.drift.filter(({ path }) => ownerOf(repository.modules, path) === module).slice(0, MAX_DRIFT_KEPT);
  const tests = await repository.testsFor([module.path]);
  return {
    exit: 0,
    lines: [
      labelOf(module),
      `dependencies: ${showPaths(dependencies)}`,
      `dependents: ${showPaths(dependents)}`,
      ...testLines(tests),
      ...(drift.length > 0 ? driftLines(drift) : []),
    ],
    data: {
      kind: repository.kind,
      module: { ...module, dependsOn },
      dependencies,
      dependents,
      ...testData(tests),
      drift,
    },
  };
}

export const moduleGraph = defineCodingTool({
  name: 'moduleGraph',
  description:
    "The repository's modules, what each depends on, and where that drifts from what is declared. With a module: all that it needs, all that needs it, and its test commands. For one file, use coding_impact.",
  parameters: z.strictObject({ module: pathSchema.optional().describe('a name or a folder') }),
  risk: 'read',
  timeoutMs: () => READING_MS,
  async execute({ module }, { workspace, deadline }) {
    const repository = await repositoryOf(workspace, deadline);
    return module === undefined ? wholeGraph(repository) : around(repository, moduleCalled(repository, module));
  },
});
