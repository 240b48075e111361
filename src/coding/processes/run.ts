// The one way in which the coding tools start a program of the workspace's.
import { type StdioOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { stripVTControlCharacters } from 'node:util';
import { Deadline, outOfTime } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { EXIT } from '../../contracts/verdicts.ts';
import { findOnPath, killChild, OWN_GROUP } from '../../system/programs.ts';
import { quote, tidy } from '../../text/text.ts';
import type { Result } from '../../tools/tool.ts';
import type { CodingContext } from '../tool.ts';
import { environmentFor } from './environment.ts';
import { OPT_OUT, sandboxed } from './sandbox.ts';
import { watchNames } from './watch.ts';

export interface Running {
  /** A real path. By default, the workspace's root. */
  cwd?: string;
  env?: Record<string, string>;
  readOnly?: boolean;
}

export interface ProgramResult {
  /** The exit code. Undefined if the program was killed. */
  code: number | undefined;
  timedOut: boolean;
  /** Standard output and error, interleaved. The middle of a long output is left out. */
  output: string;
  /** The protected paths that the program created or replaced, and that were restored. */
  undone: string[];
  /** Advice for a failure that the sandbox may have caused. */
  hint?: string | undefined;
}

type Context = Pick<CodingContext, 'workspace' | 'env' | 'deadline'>;

/** The time that a tool adds to its program's limit, to kill the program and to reply. */
export const REPORT_MS = 3000;
const MAX_KEPT_CHARS = 4_000_000;
const MAX_SHOWN_CHARS = 16_000;
const NO_NETWORK =
  /EAI_AGAIN|ENOTFOUND|ENETUNREACH|Network is unreachable|(Could not|Couldn't) resolve host|name resolution|Unknown ?host|Name or service not known|ECONNREFUSED|offline mode/i;
const READ_ONLY = /Read-only file system|EROFS|Device or resource busy|EBUSY/;

/** Starts a program in the sandbox, with no shell. `end` kills it and all its children. */
export function startSandboxed(argv: string[], context: Omit<Context, 'deadline'>, how: Running, stdio: StdioOptions) {
  const { workspace } = context;
  const { network, sandbox } = workspace.host.settings();
  const cache = workspace.cache();
  const env = { ...environmentFor(context.env, { cache, network: network || !sandbox }), ...how.env };
  const [name = ''] = argv;
  if (!/[\\/]/.test(name) && !findOnPath(name, env))
    throw new SurefootError('failed', `${quote(name, 60)} is not installed, or not on the PATH`, {
      next: 'Only the user can install it.',
    });

  const { cwd = workspace.root, readOnly = false } = how;
  const guarded = readOnly ? [] : workspace.gate.protection.all();
  const git = sandbox && !readOnly ? workspace.gitGuard() : undefined;
  Object.assign(env, git?.environment(workspace.root, [...guarded, ...workspace.gate.protection.putAside]));
  const [program = '', ...args] = sandbox
    ? sandboxed(argv, workspace, { cwd, env, cache, network, readOnly, guarded, hooks: git?.folder })
    : argv;
  const undo = sandbox && !readOnly ? watchNames(workspace, guarded) : () => [];
  const child = spawn(program, args, { cwd, env, stdio, ...OWN_GROUP, windowsHide: true });
  return { child, undo, end: () => killChild(child) };
}

/** Runs a program until it exits, `limitMs` passes, or the call's deadline is near. */
export async function runSandboxed(
  argv: string[],
  context: Context,
  { limitMs = Number.POSITIVE_INFINITY, ...how }: Running & { limitMs?: number } = {},
): Promise<ProgramResult> {
  const limit = context.deadline.reserving(REPORT_MS / 2).within(limitMs);
  if (limit.passed) throw outOfTime();
  const { child, end, undo } = startSandboxed(argv, context, how, ['ignore', 'pipe', 'pipe']);
  const kept = new HeadAndTail(MAX_KEPT_CHARS);
  for (const stream of [child.stdout, child.stderr]) stream?.setEncoding('utf8').on('data', (text) => kept.add(text));
  const closed = Promise.allSettled([once(child, 'close')]);
  const timedOut = !(await limit.allows(once(child, 'exit')).finally(end));
  await new Deadline(REPORT_MS / 3).allows(closed);

  const output = stripVTControlCharacters(kept.text);
  if (child.exitCode === 1 && /^bwrap: (?!execvp)[^\n]*\n?$/.test(output))
    throw new SurefootError('refused', `the sandbox cannot start here, so nothing was run: ${tidy(output)}`, {
      next: OPT_OUT,
    });
  const code = child.exitCode ?? undefined;
  return { code, timedOut, output, undone: undo(), hint: code === 0 ? undefined : hintFor(output, context) };
}

function hintFor(output: string, { workspace }: Context): string | undefined {
  const { sandbox, network } = workspace.host.settings();
  if (!sandbox) return undefined;
  if (!network && NO_NETWORK.test(output))
    return 'The sandbox has no network. Only the user can allow it, with `surefoot config set coding.network true`.';
  return READ_ONLY.test(output) ? 'Protected files, and all outside the workspace, are read-only.' : undefined;
}

export const succeeded = ({ code, undone }: ProgramResult) => code === 0 && undone.length === 0;

/** How a program ended, worded for the first line of a reply. */
export function endingOf({ code, timedOut, undone }: ProgramResult): string {
  const ending = timedOut
    ? 'time ran out, and all its processes were ended'
    : code === undefined
      ? 'a signal ended it'
      : `exit code ${code}`;
  return undone.length > 0
    ? `${ending}; it took protected names, which was undone: ${undone.map((path) => quote(path, 200)).join(', ')}`
    : ending;
}

export function resultOfRun(ran: ProgramResult): Result {
  const { code, timedOut, undone, hint } = ran;
  const output = new HeadAndTail(MAX_SHOWN_CHARS).add(ran.output).text;
  return {
    exit: succeeded(ran) ? EXIT.ok : EXIT.failed,
    lines: [succeeded(ran) ? endingOf(ran) : `error: ${endingOf(ran)}`, ...(hint ? [hint] : [])],
    ...(output && { body: output }),
    data: { exitCode: code ?? null, timedOut, output, cut: output !== ran.output, undone, next: hint },
  };
}

class HeadAndTail {
  readonly #half: number;
  #head = '';
  #tail = '';
  #total = 0;

  constructor(maxChars: number) {
    this.#half = maxChars / 2;
  }

  add(text: string): this {
    const room = this.#half - this.#head.length;
    this.#total += text.length;
    this.#head += text.slice(0, room);
    this.#tail += text.slice(room);
    if (this.#tail.length > 2 * this.#half) this.#tail = this.#tail.slice(-this.#half);
    return this;
  }

  get text(): string {
    const tail = this.#tail.slice(-this.#half);
    const left = this.#total - this.#head.length - tail.length;
    return this.#head + (left > 0 ? `\n… ${left} characters are left out …\n` : '') + tail;
  }
}
