// `run` and `chat`.
import { createInterface } from 'node:readline';
import { assemble } from '../../agent/assemble.ts';
import type { RunEvent } from '../../agent/events.ts';
import { MAX_TASK_CHARS } from '../../agent/limits.ts';
import type { SecretsListener } from '../../agent/secrets.ts';
import { flagOf } from '../../commands/options.ts';
import { outputOf } from '../../commands/output.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { EXIT, EXIT_STOPPED } from '../../contracts/verdicts.ts';
import { Chats } from '../../hosts/node/chats.ts';
import { homeFolder } from '../../hosts/node/home.ts';
import { capped, quote, tidy } from '../../text/text.ts';
import { resultOfError } from '../../tools/reply.ts';
import type { Result } from '../../tools/tool.ts';
import type { CommandContext } from '../handler.ts';
import { hasPerson, prompt } from '../terminal.ts';
import { partsOf } from './parts.ts';
import { resultOfEnding, showProgress } from './present.ts';

const MAX_LISTED = 30;

const chatsOf = ({ callerProcess }: CommandContext) => new Chats(homeFolder(callerProcess.env));

export function run(context: CommandContext): Promise<Result> {
  const task = checkTask(context.operands[0] as string);
  return inChat(context, (doTask) => doTask(task));
}

/**
 * Exits with the code of its last task. On a pipe it stops at the first task that fails, since the later ones depend on
 * it.
 */
export function chat(context: CommandContext): Promise<Result> {
  return inChat(context, async (doTask, leaving) => {
    if (leaving.aborted) return { exit: EXIT_STOPPED, lines: [], data: {} };
    let exit: number = EXIT.ok;
    for await (const task of hasPerson()
      ? typedLines(leaving)
      : createInterface({ input: process.stdin, signal: leaving })) {
      if (!task.trim()) continue;
      const output = outputOf(await doTask(task).catch(resultOfError), context.options.json);
      process.stderr.write(output.stderr);
      await new Promise((resolve) => process.stdout.write(output.stdout, resolve));
      exit = output.exit;
      // The next line may be the answer to a question.
      if (leaving.aborted || !(hasPerson() || exit === EXIT.ok || exit === EXIT.approval)) break;
    }
    return { exit: leaving.aborted ? EXIT_STOPPED : exit, lines: [], data: {} };
  });
}

async function* typedLines(signal: AbortSignal): AsyncGenerator<string> {
  process.stderr.write('Say what to do. Ctrl+C stops a task, and Ctrl+D leaves.\n');
  for (;;) {
    const line = await prompt('\n> ', { signal });
    if (line === undefined || /^\/?(exit|quit)$/.test(line.trim())) return;
    yield line;
  }
}

async function inChat(
  context: CommandContext,
  use: (doTask: (task: string) => Promise<Result>, leaving: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const chats = chatsOf(context);
  const resumed = flagOf(context.flags, 'resume');
  const id = resumed === undefined ? chats.newId() : chats.resolve(resumed);
  process.once('exit', chats.hold(id));
  const events = resumed === undefined ? [] : await chats.read(id, { pictures: false });

  const signals = new Signals();
  const parts = await partsOf(context);
  const agent = await assemble(parts, signals.leaving);
  const store = chats.writer(id, parts);
  const show = context.options.json ? undefined : showProgress((text) => process.stderr.write(text));
  const onEvent = (event: RunEvent) => {
    store(event);
    show?.(event);
  };
  const listener: SecretsListener = { onEvent, onRevision: (revise) => chats.revise(id, revise) };
  const doTask = async (words: string) => {
    const task = checkTask(words);
    return resultOfEnding(await signals.during((signal) => agent.run(task, events, listener, signal)), id);
  };
  return use(doTask, signals.leaving).finally(agent.close);
}

function checkTask(task: string): string {
  if (task.trim() && task.length <= MAX_TASK_CHARS) return task.trim();
  throw new SurefootError(
    'usage',
    task.trim() ? `the task is longer than ${MAX_TASK_CHARS} characters` : 'the task is empty',
    {
      next: 'Say in a few sentences what to do, and on which site.',
    },
  );
}

export async function listChats(context: CommandContext): Promise<Result> {
  const store = chatsOf(context);
  const ids = store.ids();
  const chats = [];
  for (const id of ids.slice(0, MAX_LISTED)) {
    // One that cannot be read, such as a later version's, must not hide the others.
    const events = await store.read(id, { pictures: false }).catch(() => []);
    const [first, last] = [events[0], events.at(-1)];
    if (first?.type !== 'start' || !last) continue;
    chats.push({
      id,
      time: new Date(last.at).toISOString(),
      status: last.type === 'end' ? last.status : 'unfinished',
      task: first.task,
    });
  }
  const lines = chats.map(
    ({ id, time, status, task }) => `${id} ${time.slice(0, 16)}Z ${status.padEnd(10)} ${quote(tidy(task), 70)}`,
  );
  const all = capped([...lines, ...ids.slice(MAX_LISTED)], MAX_LISTED);
  return { exit: 0, lines: all.length > 0 ? all : ['no chat is stored'], data: { chats, total: ids.length } };
}

/** Ctrl+C stops the running task, or the command if none is running. A second Ctrl+C exits at once. */
class Signals {
  readonly #command = new AbortController();
  #task: AbortController | undefined;

  constructor() {
    const stop = (controller: AbortController) =>
      controller.signal.aborted ? process.exit(EXIT_STOPPED) : controller.abort();
    process.on('SIGINT', () => stop(this.#task ?? this.#command));
    for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => stop(this.#command));
  }

  get leaving(): AbortSignal {
    return this.#command.signal;
  }

  during<T>(task: (signal: AbortSignal) => Promise<T>): Promise<T> {
    this.#task = new AbortController();
    return task(AbortSignal.any([this.#task.signal, this.leaving])).finally(() => {
      this.#task = undefined;
    });
  }
}
