import { DECISIONS } from '../batches/journal.ts';
import { parseDuration } from '../contracts/deadline.ts';
import { messageOf, SurefootError } from '../contracts/errors.ts';
import { type CallerProcess, daemonLink, type Link, ownLink } from '../daemon/link.ts';
import type { Asker } from '../guardrails/authority.ts';
import { decide } from '../hosts/node/batches/doubts.ts';
import type { Caller } from '../hosts/node/batches/request.ts';
import type { BrowserChoice } from '../hosts/node/choice.ts';
import { ownEnvironment } from '../hosts/node/environment.ts';
import { filesAt } from '../hosts/node/files.ts';
import { homeFolder } from '../hosts/node/home.ts';
import { checkSessionName } from '../hosts/node/session-call.ts';
import { checkRestrictions, type Restrictions } from '../hosts/node/settings.ts';
import { SavedTools } from '../hosts/node/tools/saved.ts';
import type { ToolCall } from '../tools/call.ts';
import { specOf, splitTimeout, textOf } from '../tools/for-models.ts';
import { errorIn } from '../tools/reply.ts';
import type { Result } from '../tools/tool.ts';
import type { BatchCheckReply, BatchOptions, BatchReply, BatchSource, WorkflowTool } from './batch-types.ts';
import { checkBatch, sendBatch } from './batches.ts';
import { browserChoiceOf } from './browser-choice.ts';
import { checkBrowserOptions, checkCallOptions } from './options.ts';
import type {
  Action,
  ActionOptions,
  ActionReply,
  CallOptions,
  Options,
  RecordingOptions,
  RecordingReply,
  Reply,
} from './types.ts';

/** A program that runs to its end closes these, so that their profiles are saved or removed. */
const open = new Set<Surefoot>();
const closeAll = () => void Promise.allSettled([...open].map((each) => each.close()));

/**
 * A browser, which starts with the first call. An action resolves to its verdict, whichever that is. Wrong usage and a
 * read that fails reject with a `SurefootError`.
 */
export class Surefoot {
  readonly #link: Link;
  readonly #browser: BrowserChoice;
  readonly #defaults: CallOptions;
  readonly #restrictions: Restrictions;
  readonly #callerProcess: CallerProcess = { cwd: process.cwd(), env: ownEnvironment() };
  /** The batches that are running, each by what stops it. */
  readonly #batches = new Map<AbortController, Promise<unknown>>();

  constructor(options: Options = {}) {
    checkBrowserOptions(options);
    const { session, timeoutMs, yes, signal, allowedSites, blockedSites, strict, readOnly, readsByPost } = options;
    this.#restrictions = checkRestrictions({ allowedSites, blockedSites, strict, readOnly, readsByPost });
    this.#browser = browserChoiceOf(options);
    this.#defaults = { timeoutMs, yes, signal };
    const callerProcess = this.#callerProcess;
    this.#link =
      session === undefined ? ownLink('library', callerProcess) : daemonLink(checkSessionName(session), callerProcess);
  }

  /** Several actions run in order under one deadline, and stop at the first that fails. */
  act(actions: Action | Action[], options?: CallOptions): Promise<ActionReply> {
    return this.call<ActionReply>('page_act', { actions: [actions].flat() }, options);
  }

  open(url: string, options: ActionOptions = {}): Promise<ActionReply> {
    return this.#actOnce({ do: 'open', value: url }, options);
  }

  click(target: string, options: ActionOptions = {}): Promise<ActionReply> {
    return this.#actOnce({ do: 'click', on: target }, options);
  }

  fill(
    target: string,
    value: string | number | { secret: string },
    { submit, ...options }: ActionOptions & { submit?: boolean } = {},
  ): Promise<ActionReply> {
    const content = typeof value === 'object' ? { secret: value.secret } : { value };
    return this.#actOnce({ do: 'fill', on: target, ...content, submit }, options);
  }

  select(target: string, value: string | string[], options: ActionOptions = {}): Promise<ActionReply> {
    return this.#actOnce({ do: 'select', on: target, value }, options);
  }

  /** Runs an action that was blocked with a ticket. */
  confirm(ticket: string, options?: CallOptions): Promise<ActionReply> {
    return this.call<ActionReply>('ticket_confirm', { ticket }, options);
  }

  /** The page's text and controls, with refs. */
  async snapshot(target?: string, options?: CallOptions): Promise<string> {
    return (await this.call('page_read', { on: target }, options)).text;
  }

  /**
   * `save` writes the calls so far as one HTML page, and needs no `start`. That begins a trace with a picture after each
   * action, which `stop` or `close` writes.
   */
  trace(
    operation: 'save' | 'start' | 'stop' = 'save',
    { output, ...options }: RecordingOptions = {},
  ): Promise<RecordingReply> {
    return this.call('session_trace', { do: operation, output }, options);
  }

  /** Records a WebM video that shows the pointer and each verdict. `stop` or `close` writes it. */
  video(operation: 'start' | 'stop', { output, ...options }: RecordingOptions = {}): Promise<RecordingReply> {
    return this.call('session_video', { do: operation, output }, options);
  }

  /** Any tool, by its id. The reply has the fields of the command's `--json`. */
  async call<Data = Record<string, unknown>>(
    tool: string,
    input: object = {},
    options: CallOptions = {},
  ): Promise<Reply & Data> {
    const result = await this.#send({ tool, input: asJson(input) }, 'user', options);
    const error = errorIn(result);
    if (error) throw error;
    const { exit, lines, body, data } = result;
    return { ...(data as Data), ok: exit === 0, exit, text: body ?? lines.join('\n') };
  }

  /**
   * Runs a saved workflow for each row, never twice, and resolves to what became of them. It needs `yes`, and
   * `timeoutMs` is for each step. After an abort, the rows that are on their way are finished.
   */
  async batch(workflow: string, source: BatchSource, options: BatchOptions = {}): Promise<BatchReply> {
    const { signal, ...settled } = this.#withDefaults(options);
    const closing = new AbortController();
    const running = sendBatch(workflow, source, settled, {
      ...this.#caller,
      signal: AbortSignal.any([closing.signal, ...(signal ? [signal] : [])]),
      call: (row) => this.#request(row),
    });
    this.#batches.set(closing, running);
    return running.finally(() => this.#batches.delete(closing));
  }

  /** Says what `batch` would send, and touches no page. */
  async checkBatch(workflow: string, source: BatchSource, options: BatchOptions = {}): Promise<BatchCheckReply> {
    return checkBatch(workflow, source, this.#withDefaults(options), this.#caller);
  }

  /** Settles rows in doubt, by their ids. `journal` is the workflow's name, unless the batch named another. */
  async decide(journal: string, decision: 'done' | 'retry' | 'skip', rows: string[]): Promise<void> {
    if (!DECISIONS.includes(decision) || !Array.isArray(rows) || rows.some((row) => typeof row !== 'string'))
      throw new SurefootError(
        'usage',
        `decide takes a journal's name, one of ${DECISIONS.join(', ')}, and a list of ids`,
      );
    await decide(journal, decision, rows, this.#callerProcess.env);
  }

  /** A tool for each saved workflow. Its calls are a model's, and so are kept to the allowed folders. */
  async workflowTools(): Promise<WorkflowTool[]> {
    const tools = await new SavedTools(homeFolder(this.#callerProcess.env)).all();
    return tools.map((tool) => ({
      ...specOf(tool),
      // A framework may pass more of its own beside these.
      call: async (given, { timeoutMs: usualMs, yes, signal } = {}) => {
        const { input, timeoutMs } = splitTimeout(given);
        const call = { tool: tool.id, input: asJson(input), ...(timeoutMs && { timeoutMs }) };
        const result = await this.#send(call, 'client', { timeoutMs: usualMs, yes, signal });
        return { ...result.data, ok: result.exit === 0, exit: result.exit, text: textOf(result, tools) };
      },
    }));
  }

  /** Stops its batches, and closes a browser of its own. A named session stays. */
  async close(): Promise<void> {
    for (const closing of this.#batches.keys()) closing.abort();
    if (this.#batches.size > 0) await Promise.allSettled(this.#batches.values());
    if (open.delete(this) && open.size === 0) process.off('beforeExit', closeAll);
    return this.#link.close();
  }

  #actOnce(action: Action, { expect, lookAt, dryRun, ...options }: ActionOptions): Promise<ActionReply> {
    return this.act({ ...action, expect, lookAt, dryRun }, options);
  }

  get #caller(): Caller {
    return { ...this.#callerProcess, files: filesAt(this.#callerProcess.cwd), restrictions: this.#restrictions };
  }

  #withDefaults<Given extends CallOptions>(options: Given): Given {
    const { timeoutMs = this.#defaults.timeoutMs, yes = this.#defaults.yes, signal = this.#defaults.signal } = options;
    if (timeoutMs !== undefined) parseDuration(String(timeoutMs));
    return { ...options, timeoutMs, yes, signal };
  }

  #send(call: Omit<ToolCall, 'authority'>, asker: Asker, options: CallOptions): Promise<Result> {
    checkCallOptions(options);
    const { timeoutMs, yes, signal } = this.#withDefaults(options);
    return this.#request({ timeoutMs, ...call, authority: { asker, yes: yes === true } }, signal);
  }

  #request(call: ToolCall, signal?: AbortSignal): Promise<Result> {
    if (open.size === 0) process.once('beforeExit', closeAll);
    open.add(this);
    return this.#link.call({ ...call, browser: this.#browser, restrictions: this.#restrictions }, { signal });
  }
}

/** A named session gets its input as JSON, and a browser of the program's own must answer alike. */
function asJson(input: unknown): unknown {
  try {
    return JSON.parse(JSON.stringify(input));
  } catch (error) {
    throw new SurefootError('usage', `the input is not JSON: ${messageOf(error)}`);
  }
}
