import { checkCommandLine } from '../commands/parse.ts';
import { Deadline } from '../contracts/deadline.ts';
import type { TabChoice } from '../driver/tab/tab-stacks.ts';
import { auditFile } from '../hosts/node/audit-file.ts';
import { choiceAt } from '../hosts/node/choice.ts';
import { filesAt } from '../hosts/node/files.ts';
import { sessionFolder } from '../hosts/node/home.ts';
import { projectOf } from '../hosts/node/project.ts';
import { readPolicy } from '../hosts/node/settings.ts';
import { BrowserSupervisor } from '../hosts/node/supervisor.ts';
import { Catalogue } from '../hosts/node/tools/catalogue.ts';
import { machineDoctor } from '../hosts/node/tools/doctor.ts';
import { NODE_TOOLS } from '../hosts/node/tools/index.ts';
import { sessionList } from '../hosts/node/tools/sessions.ts';
import { Registry } from '../tools/registry.ts';
import { resultOfError } from '../tools/reply.ts';
import { sessionStop } from '../tools/stop.ts';
import type { Result, Tool } from '../tools/tool.ts';
import type { CallRequest } from './wire.ts';

/** Reserved from the deadline for sending the reply, and for the client to exit. */
const REPLY_MS = 50;

export interface Client {
  /** Aborted when the client has gone. */
  signal?: AbortSignal | undefined;
  journal?(): Promise<void>;
  /** Gets a line that comes ahead of the result. */
  emit?(line: string): void;
  /** Is told how long the call may take. */
  expect?(timeoutMs: number): void;
}

/** One session: its registry and its browser. It runs in a daemon, or in the process of an MCP server or a program. */
export class SessionService {
  readonly supervisor: BrowserSupervisor;
  stopped = false;
  readonly #home: string;
  /** Every project uses the default session unless it is told otherwise. */
  readonly #isShared: boolean;
  readonly #catalogue: Catalogue;
  readonly #registry: Registry;

  /** A `lasting` session leaves a record, so that another process can go on with it. */
  constructor(home: string, folder: string, { lasting = true, mounted = [] as Tool[] } = {}) {
    this.#home = home;
    this.#isShared = folder === sessionFolder(home, 'default');
    this.supervisor = new BrowserSupervisor(home, folder, { lasting });
    this.#catalogue = new Catalogue(home, folder, checkCommandLine);
    this.#registry = new Registry([...NODE_TOOLS, ...mounted], auditFile(folder), this.#catalogue);
  }

  /** Whether it has a browser, or anything else that would be lost with it. */
  get isInUse(): boolean {
    return !this.stopped && (this.supervisor.hasBrowser || this.#catalogue.isInUse || this.#registry.hasTickets);
  }

  /** Whether ending it now would cost more than a browser that can be started again. */
  get holdsWork(): boolean {
    // Attaching again would start on the tab that the user has in front, and the next click would land there.
    return (
      this.supervisor.isHeaded || this.supervisor.isAttached || this.#catalogue.isInUse || this.#registry.hasTickets
    );
  }

  /** Says whether a browser of our own was closed. With `forget`, the next command is not told of a restart. */
  async stop(forget: boolean): Promise<boolean> {
    this.stopped = true;
    const [wasOurs] = await Promise.all([this.supervisor.stop(forget), this.#catalogue.close()]);
    return wasOurs;
  }

  /** Never throws: an error is a result too. */
  call(request: CallRequest, client: Client): Promise<Result> {
    return this.#call(request, client).catch(resultOfError);
  }

  async #call({ call, cwd, startedAt, env }: CallRequest, client: Client): Promise<Result> {
    // A broken config must not keep the user from running `doctor`, or from listing and stopping sessions.
    const isMending =
      call.authority.asker === 'user' && [sessionStop, sessionList, machineDoctor].some(({ id }) => id === call.tool);
    const policy = readPolicy(this.#home, cwd, this.supervisor.restrict(call.restrictions), { orDefaults: isMending });
    return this.#registry.call(call, {
      policy,
      tabs: tabChoiceOf(this.#isShared ? projectOf(cwd) : undefined, call.tab),
      files: { user: filesAt(cwd), model: policy.folders.confine(filesAt(cwd)) },
      env,
      deadline: (timeoutMs, isCallers) => {
        client.expect?.(timeoutMs);
        const left = timeoutMs - REPLY_MS - Math.max(0, Date.now() - startedAt);
        return new Deadline(left, client.signal, isCallers);
      },
      journal: client.journal,
      emit: client.emit,
      connect: (deadline) => this.supervisor.connect(choiceAt(cwd, call.browser), deadline, env),
      stop: () => this.stop(true),
    });
  }
}

/** Whose tabs a call works in. `project` is set where each project keeps its own, and `name` if the caller gave one. */
function tabChoiceOf(project: string | undefined, name: string | undefined): TabChoice {
  if (name === undefined) return { owner: project ?? 'the session', orLatest: project !== undefined };
  // A number is the id of an open tab, as the list of tabs shows it.
  const tab = /^\d+$/.test(name) ? Number(name) : undefined;
  return { owner: `${project ?? ''}#${name}`, orLatest: false, tab };
}
