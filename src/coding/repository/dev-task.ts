import { z } from 'zod';
import { hasCode } from '../../contracts/errors.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { capped, quote } from '../../text/text.ts';
import { resultOfError } from '../../tools/reply.ts';
import type { Result } from '../../tools/tool.ts';
import { resultOfFindings } from '../findings.ts';
import { type CodingContext, defineCodingTool, pathSchema } from '../tool.ts';
import { findTraps } from '../traps/trap-check.ts';
import { BUILD_MS } from './build.ts';
import { runAll } from './commands.ts';
import { consistency } from './consistency.ts';
import { affectedBy, READING_MS, showPaths, testData, testLines } from './impact.ts';
import { type Mentions, mentionsIn } from './mentions.ts';
import {
  commandLine,
  type Module,
  moduleCalled,
  ownerOf,
  type Repository,
  type ShellCommand,
  type Tests,
} from './module.ts';
import { repositoryOf } from './repository.ts';

interface Plan extends Tests {
  mentions: Mentions;
  /** The files, folders and modules that the task is about. */
  changed: string[];
  owners: Module[];
  affected: string[];
  builds: ShellCommand[];
  /** The paths that are checked for traps. */
  checked: string[];
}

type Check = 'build' | 'tests' | 'traps' | 'consistency';
/** For each check that was asked for, its result, or why it was not run. */
type Outcomes = Partial<Record<Check, Result | string>>;

const MAX_STEP_LINES = 16;

async function planFor(task: string, repository: Repository, within: Module | undefined): Promise<Plan> {
  const mentions = await mentionsIn(task, repository, within);
  const existing = [...mentions.paths, ...mentions.modules.map(({ path }) => path)];
  const changed = [...existing, ...mentions.newPaths];
  const owners = [...new Set(changed.map((path) => ownerOf(repository.modules, path)))];
  const builds = owners.length > 0 ? owners.flatMap((owner) => repository.builds(owner)) : repository.builds();
  const named = mentions.paths.filter((path) => repository.isTest(path));
  // Nothing imports a new file yet, so its module stands for it.
  const tried = [...existing, ...mentions.newPaths.map((path) => ownerOf(repository.modules, path).path)];
  return {
    mentions,
    changed,
    owners,
    affected: await affectedBy(repository, changed),
    builds: [...new Map(builds.map((command) => [commandLine(command), command])).values()],
    ...(await repository.testsFor(named.length > 0 ? named : tried)),
    checked: existing.length > 0 ? existing : ['.'],
  };
}

async function carryOut(
  { builds, tests, checked }: Plan,
  runTests: boolean,
  context: CodingContext,
): Promise<Outcomes> {
  // The quick checks run first, so that their results survive a build that uses up the time.
  const traps = await attempt(async () => {
    const found = [];
    for (const path of checked) found.push(await findTraps(context, path));
    return resultOfFindings('traps', found.flat());
  });
  const consistent = await attempt(async () => resultOfFindings('repo-consistency', await consistency(context)));
  const build =
    builds.length > 0 ? await attempt(() => runAll('build', builds, context)) : 'there is nothing to compile';
  const outcomes = { build, traps, consistency: consistent };
  if (!runTests) return outcomes;
  if (statusOf(build) === 'failed') return { ...outcomes, tests: 'the build failed' };
  return {
    ...outcomes,
    tests:
      tests.length > 0 ? await attempt(() => runAll('tests', tests, context)) : 'none is known; name one in the task',
  };
}

/** A check that cannot run counts as failed, and the other checks still run. */
const attempt = (check: () => Promise<Result>) =>
  check().catch((error) => {
    if (hasCode(error, 'failed', 'refused', 'timeout')) return resultOfError(error);
    throw error;
  });

function statusOf(outcome: Result | string | undefined) {
  if (outcome === undefined) return 'planned';
  if (typeof outcome === 'string') return 'skipped';
  return outcome.exit === EXIT.ok ? 'passed' : 'failed';
}

function adviceFor(plan: Plan) {
  const { mentions, changed, owners, affected, builds, checked } = plan;
  const existing = changed.filter((path) => !mentions.newPaths.includes(path));
  return {
    files: [
      ...(existing.length > 0 ? [`read ${showPaths(existing)}`] : []),
      ...(mentions.newPaths.length > 0 ? [`create ${showPaths(mentions.newPaths)}`] : []),
      ...mentions.unclear.map(({ name, candidates }) => `${quote(name, 100)} may be any of ${showPaths(candidates)}`),
      ...(changed.length === 0
        ? ['The task names no one file, module, tool or command. Find them with coding_grep, and ask again.']
        : []),
    ],
    impact:
      changed.length > 0
        ? [`owners: ${showPaths(owners.map(({ path }) => path))}`, `affected: ${showPaths(affected)}`]
        : ['not known yet'],
    build: builds.length > 0 ? builds.map(commandLine) : ['nothing to compile'],
    tests: testLines(plan).map((line) => line.replace(/^tests: /, '')),
    traps: [`coding_trapCheck on ${showPaths(checked)}`],
    consistency: ['coding_validate with the type repo-consistency'],
    commit: [
      'When all pass, read `git diff`, and commit only this change: a short imperative subject, and a body that says why.',
    ],
  };
}

function resultOfPlan(plan: Plan, outcomes: Outcomes): Result {
  const steps = Object.entries(adviceFor(plan)).map(([step, advice]) => {
    const outcome = outcomes[step as Check];
    const result = typeof outcome === 'object' ? outcome : undefined;
    const said = typeof outcome === 'string' ? [outcome] : (result?.lines ?? []);
    const status = statusOf(outcome);
    return { step, status, lines: capped(status === 'failed' ? said : [...advice, ...said], MAX_STEP_LINES), result };
  });
  const failed = steps.filter(({ status }) => status === 'failed');
  const isChecked = Object.keys(outcomes).length > 0;
  const body = failed.map(({ result }) => result?.body ?? '').join('');
  return {
    exit: failed.length > 0 ? EXIT.failed : EXIT.ok,
    lines: [
      failed.length > 0
        ? `error: failed: ${failed.map(({ step }) => step).join(', ')}`
        : isChecked
          ? 'no check failed'
          : 'a plan; nothing was run',
      ...steps.flatMap(({ step, status, lines }, index) => [
        `${index + 1}. ${step}${status === 'planned' ? '' : `: ${status}`}`,
        ...lines.map((line) => `   ${line}`),
      ]),
    ],
    ...(body && { body }),
    data: {
      files: plan.mentions.paths,
      newFiles: plan.mentions.newPaths,
      unclear: plan.mentions.unclear,
      modules: plan.owners.map(({ path }) => path),
      affected: plan.affected,
      builds: plan.builds.map(commandLine),
      ...testData(plan),
      steps: steps.map(({ result, ...step }) => ({ ...result?.data, ...step })),
    },
  };
}

export const devTask = defineCodingTool({
  name: 'devTask',
  description:
    'Turn a sentence that names files, classes, modules, tools or commands into a plan: files, impact, build, smallest tests, traps, consistency, commit. Ask again with verify after editing. It never edits.',
  parameters: z.strictObject({
    task: z.string().trim().min(1).max(4000),
    verify: z.boolean().optional().describe('build, and check traps and consistency'),
    runTests: z.boolean().optional().describe('verify, then run the smallest tests, or one that the task names'),
    module: pathSchema.optional().describe('if the task does not say'),
  }),
  risk: 'dangerous',
  timeoutMs: ({ verify, runTests }) => (runTests ? 2 * BUILD_MS : verify ? BUILD_MS : READING_MS),
  runs: ({ task, verify, runTests }) =>
    verify || runTests ? `the build${runTests ? ' and the tests' : ''} for: ${task}` : undefined,
  async execute({ task, verify, runTests = false, module }, context) {
    const repository = await repositoryOf(context.workspace, context.deadline);
    const plan = await planFor(task, repository, module === undefined ? undefined : moduleCalled(repository, module));
    return resultOfPlan(plan, verify || runTests ? await carryOut(plan, runTests, context) : {});
  },
});
