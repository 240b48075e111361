// Builds a flow's files as their repository would, and runs their test.
import { existsSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { capped, plural, quote } from '../../../text/text.ts';
import { errorAt } from '../../findings.ts';
import { findCompiler, MODERN_TYPESCRIPT } from '../../processes/installed.ts';
import { endingOf, type ProgramResult, runSandboxed, succeeded } from '../../processes/run.ts';
import { diagnosticsIn } from '../../repository/diagnostics.ts';
import { upwardFrom } from '../../repository/module.ts';
import type { CodingContext } from '../../tool.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { CheckReport } from '../kit.ts';
import type { NpmLayout } from './project.ts';

interface Files {
  sources: string[];
  test: string;
}

const SHOWN_LINES = 30;
/** Compiler options for files that no tsconfig.json covers. */
const LOOSE = ['--ignoreConfig', '--target', 'es2022', '--skipLibCheck', '--rewriteRelativeImportExtensions'];
/** Options that keep an incremental build from writing its build info file. */
const NO_TRACE = ['--tsBuildInfoFile', 'null', '--incremental', 'false', '--composite', 'false'];
/** The count of passed tests, as each runner's summary prints it. */
const PASSED = /^\s*Tests:?\s+(\d+) passed|^ℹ pass (\d+)|^\s*(\d+) passing/m;

const tsc = (args: string[], context: CodingContext) =>
  runSandboxed([...findCompiler(context, { since: MODERN_TYPESCRIPT }), '--pretty', 'false', ...args], context, {
    readOnly: true,
  });

export async function verify(
  { sources, test }: Files,
  project: NpmLayout,
  context: CodingContext,
): Promise<CheckReport> {
  const built = sources.length > 0 ? await build(sources, context) : { findings: [], notes: [] };
  if (built.findings.length > 0) return { ...built, notes: [...built.notes, 'The test was not run.'] };

  const ran = await RUNNERS[project.runner](test, project, context);
  const passed = Number(PASSED.exec(ran.output)?.slice(1).find(Boolean) ?? 0);
  if (succeeded(ran) && passed > 0)
    return { findings: [], notes: [...built.notes, `${plural(passed, 'test')} passed.`] };
  const message = succeeded(ran) ? 'no test ran' : `the test failed: ${endingOf(ran)}`;
  const said = ran.output.split('\n').filter((line) => !/^\s*(at |$)/.test(line));
  const shown = capped(
    said.map((line) => quote(line, 300)),
    SHOWN_LINES,
  );
  return {
    findings: [errorAt(test, 1, message)],
    notes: [...built.notes, ...shown, ...(ran.hint ? [ran.hint] : [])],
  };
}

async function build(sources: string[], context: CodingContext): Promise<Required<CheckReport>> {
  const { workspace } = context;
  const [first = ''] = sources;
  const config = upwardFrom(posix.dirname(first))
    .map((folder) => posix.join(folder, 'tsconfig.json'))
    .find((path) => workspace.has(path));
  const byConfig = config ? await tsc(['-p', config, '--noEmit', '--listFiles', ...NO_TRACE], context) : undefined;
  const isCovered =
    byConfig && sources.every((path) => byConfig.output.includes(workspace.find(path).replaceAll('\\', '/')));
  const ran = isCovered
    ? byConfig
    : await tsc([...LOOSE, '--noEmit', '--strict', '--module', 'preserve', ...sources], context);

  const all = diagnosticsIn(ran.output, workspace, workspace.root);
  if (!succeeded(ran) && (all.length === 0 || ran.timedOut))
    return {
      findings: [errorAt(first, 1, `tsc failed: ${endingOf(ran)}; ${quote(ran.output.replace(/^\/.*\n/gm, ''), 300)}`)],
      notes: [],
    };
  // With a syntax error anywhere, tsc checks no types at all.
  const findings = all.filter(({ path, message }) => sources.includes(path) || /^TS(1\d{3}|5\d{3}):/.test(message));
  const others = all.length - findings.length;
  const elsewhere = others > 0 ? ` Other files have ${plural(others, 'error')}, which coding_build lists.` : '';
  return {
    findings,
    notes: [`tsc checked ${plural(sources.length, 'new file')}${isCovered ? `, by ${config}` : ''}.${elsewhere}`],
  };
}

type Runner = (test: string, project: NpmLayout, context: CodingContext) => Promise<ProgramResult>;

const installed = (...argv: string[]) => ['npx', '--no', '--', ...argv];

const RUNNERS: Record<NpmLayout['runner'], Runner> = {
  // Vitest's default config loader writes into node_modules, which may be a link that leads out of the workspace.
  vitest: (test, _, context) =>
    runSandboxed(
      installed(
        'vitest',
        'run',
        test,
        ...(hasLinkedModules(context.workspace) ? ['--configLoader=runner', '--no-cache'] : []),
      ),
      context,
    ),
  jest: (test, _, context) => runSandboxed(installed('jest', '--runTestsByPath', test), context),
  mocha: (test, project, context) =>
    runCompiled(installed('mocha', '--no-config', '--no-package'), test, project, context),
  node: (test, project, context) =>
    runCompiled([process.execPath, '--test', '--test-reporter=spec'], test, project, context),
};

function hasLinkedModules({ root }: Workspace): boolean {
  const modules = join(root, 'node_modules');
  return existsSync(modules) && realpathSync(modules) !== modules;
}

/** Compiles a test for a runner that cannot load TypeScript. The output goes to the cache, not the workspace. */
async function runCompiled(
  argv: string[],
  test: string,
  { isModule }: NpmLayout,
  context: CodingContext,
): Promise<ProgramResult> {
  const { workspace } = context;
  const out = mkdtempSync(join(workspace.cache(), 'verify-'));
  try {
    writeFileSync(join(out, 'package.json'), JSON.stringify({ type: isModule ? 'module' : 'commonjs' }));
    symlinkSync(join(workspace.root, 'node_modules'), join(out, 'node_modules'), 'junction');
    const module = isModule ? 'esnext' : 'commonjs';
    const compiled = await tsc(
      [...LOOSE, '--noCheck', '--module', module, '--rootDir', '.', '--outDir', out, test],
      context,
    );
    return succeeded(compiled)
      ? await runSandboxed([...argv, join(out, test.replace(/ts$/, 'js'))], context)
      : compiled;
  } finally {
    rmSync(out, { recursive: true, force: true });
  }
}
