// Runs the commands of a build or of tests, and says what came of them.
import { posix } from 'node:path';
import { EXIT } from '../../contracts/verdicts.ts';
import type { Result } from '../../tools/tool.ts';
import { type Finding, resultOfFindings } from '../findings.ts';
import { findCompiler } from '../processes/installed.ts';
import { endingOf, type ProgramResult, runSandboxed, succeeded } from '../processes/run.ts';
import type { CodingContext } from '../tool.ts';
import { diagnosticsIn, distinctFindings } from './diagnostics.ts';
import { aggregatorOptions } from './maven/aggregate.ts';
import { commandLine, type ShellCommand } from './module.ts';

const MAX_TAIL_CHARS = 4000;
/** All that Maven says from here on is the same for every failure. */
const MAVENS_HELP = /^\[ERROR\] To see the full stack trace[\s\S]*/m;

/** Runs every command, even after one fails. The result fails if any does, with or without a diagnostic. */
export async function runAll(subject: string, commands: ShellCommand[], context: CodingContext): Promise<Result> {
  const { workspace } = context;
  const found: Finding[] = [];
  const failures: { command: ShellCommand; ran: ProgramResult; isExplained: boolean }[] = [];
  for (const command of commands) {
    const cwd = workspace.find(command.cwd ?? '.', 'folder');
    const isUnregistered = command.argv[0] === 'mvn' && cwd !== workspace.root;
    const argv = [...argvOf(command, context), ...(isUnregistered ? aggregatorOptions(cwd, workspace) : [])];
    const env: Record<string, string> = isUnregistered ? { MAVEN_BASEDIR: workspace.root } : {};
    const ran =
      (await failedStep(command.setup ?? [], context, cwd)) ?? (await runSandboxed(argv, context, { cwd, env }));
    const own = diagnosticsIn(ran.output, workspace, cwd);
    for (const finding of own) found.push(succeeded(ran) ? { ...finding, severity: 'warning' } : finding);
    const isExplained =
      own.some(({ severity }) => severity === 'error') && ran.code !== undefined && ran.undone.length === 0;
    if (!succeeded(ran)) failures.push({ command, ran, isExplained });
    if (ran.timedOut) break;
  }

  const result = resultOfFindings(subject, distinctFindings(found), { commands: commands.map(commandLine) });
  const { command, ran } = failures.find(({ isExplained }) => !isExplained) ?? {};
  if (!command || !ran) return result;
  const tail = ran.output.replace(MAVENS_HELP, '').trimEnd().slice(-MAX_TAIL_CHARS);
  return {
    exit: EXIT.failed,
    lines: [
      `error: ${subject} failed: ${endingOf(ran)}`,
      commandLine(command),
      ...result.lines.slice(1),
      ...(ran.hint ? [ran.hint] : []),
    ],
    ...(tail && { body: `${tail}\n` }),
    data: { ...result.data, exitCode: ran.code ?? null, timedOut: ran.timedOut, output: tail, next: ran.hint },
  };
}

/** Runs the steps in order, and returns the first that fails. */
async function failedStep(steps: string[][], context: CodingContext, cwd: string): Promise<ProgramResult | undefined> {
  for (const argv of steps) {
    const ran = await runSandboxed(argv, context, { cwd });
    if (!succeeded(ran)) return ran;
  }
  return undefined;
}

function argvOf({ argv }: ShellCommand, context: CodingContext): string[] {
  const [program, ...args] = argv;
  if (program === 'tsc') return [...findCompiler(context, { folder: posix.dirname(args[1] ?? '.') }), ...args];
  const { sandbox, network } = context.workspace.host.settings();
  // Without --offline, Maven caches each failed download, and does not retry it for a day.
  return program === 'mvn' && sandbox && !network ? [program, '--offline', ...args] : argv;
}
