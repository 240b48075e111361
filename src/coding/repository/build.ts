import { posix } from 'node:path';
import { z } from 'zod';
import { SurefootError } from '../../contracts/errors.ts';
import { quote } from '../../text/text.ts';
import type { Result } from '../../tools/tool.ts';
import { type CodingContext, defineCodingTool, pathSchema, showPath } from '../tool.ts';
import { runAll } from './commands.ts';
import { mvnGoals } from './maven/maven.ts';
import { moduleCalled, modulesCalled, type ShellCommand } from './module.ts';
import { tsc } from './npm/projects.ts';
import { isRepository, repositoryOf } from './repository.ts';

export const BUILD_MS = 600_000;

/** A Maven phase or a plugin's goal. It cannot start with a hyphen, so it is never taken for an option. */
const GOAL = /^[a-z][\w.:@-]*$/i;

/** `module` is a module's name or path, or any folder with a tsconfig.json. By default, all is built. */
async function buildModule(context: CodingContext, module = '.'): Promise<Result> {
  const commands = await commandsFor(context, module);
  if (commands.length === 0)
    throw new SurefootError('failed', `there is no tsconfig.json for ${quote(module, 200)}, and so nothing to build`);
  return runAll(module === '.' ? 'build' : `build of ${showPath(module)}`, commands, context);
}

async function commandsFor({ workspace, deadline }: CodingContext, given: string): Promise<ShellCommand[]> {
  const project = posix.join(workspace.gate.show(workspace.gate.resolve(given)), 'tsconfig.json');
  const alone = workspace.has(project) ? [tsc(workspace, project)] : [];
  if (!isRepository(workspace)) return alone;
  const repository = await repositoryOf(workspace, deadline);
  const isPackage = modulesCalled(repository, given).some(({ kind }) => kind !== 'folder');
  return alone.length > 0 && !isPackage ? alone : repository.builds(moduleCalled(repository, given));
}

export const build = defineCodingTool({
  name: 'build',
  description:
    'Compile the repository, or a module and what it needs, or a folder with a tsconfig.json such as a plugin. Gives each error with its file and line. It runs no tests.',
  parameters: z.strictObject({ module: pathSchema.optional().describe('a name or a folder') }),
  risk: 'dangerous',
  timeoutMs: () => BUILD_MS,
  runs: ({ module = '.' }) => `the build of ${module}`,
  execute: ({ module }, context) => buildModule(context, module),
});

export const mvnBuild = defineCodingTool({
  name: 'mvnBuild',
  description:
    'Run Maven goals for a module and what it needs (mvn -pl M -am). Gives each Kotlin and Java error with its file and line. To compile only, coding_build is enough.',
  parameters: z.strictObject({
    module: pathSchema.describe('an artifactId or a folder; . for all'),
    goals: z
      .string()
      .trim()
      .max(300)
      .refine(
        (goals) => goals.split(/\s+/).every((goal) => GOAL.test(goal)),
        'must be goals, such as "clean test", with no options',
      )
      .default('compile'),
    skipTests: z.boolean().default(true),
  }),
  risk: 'dangerous',
  timeoutMs: () => BUILD_MS,
  runs: ({ module, goals }) => `mvn -pl ${module} -am ${goals}`,
  async execute({ module: given, goals, skipTests }, context) {
    const repository = await repositoryOf(context.workspace, context.deadline);
    const module = repository.kind === 'maven' ? moduleCalled(repository, given) : undefined;
    if (module?.kind !== 'maven')
      throw new SurefootError('usage', `${quote(given, 200)} is not a module of a Maven repository`, {
        next: 'Use coding_build.',
      });
    const args = goals.split(/\s+/);
    const subject = `mvn ${args.join(' ')} of ${showPath(module.path)}${skipTests && goals !== 'compile' ? ', with no tests run' : ''}`;
    return runAll(subject, mvnGoals(module, [...args, ...(skipTests ? ['-DskipTests'] : [])]), context);
  },
});
