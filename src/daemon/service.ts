import { checkCommandLine } from '../commands/parse.ts';
import { Deadline } from '../contracts/deadline.ts';
import { unawaited } from '../contracts/unawaited.ts';
import type { TabChoice } from '../driver/tab/tab-stacks.ts';
import { auditFile } from '../hosts/node/audit-file.ts';
import { choiceAt } from '../hosts/node/choice.ts';
import { requireChrome } from '../hosts/node/chrome/find.ts';
import { filesAt } from '../hosts/node/files.ts';
import { sessionFolder } from '../hosts/node/home.ts';
import { projectOf } from '../hosts/node/project.ts';
import type { SessionCall } from '../hosts/node/session-call.ts';
import { readPolicy } from '../hosts/node/settings.ts';
import type { DaemonStatus } from '../hosts/node/socket.ts';
import { BrowserSupervisor } from '../hosts/node/supervisor.ts';
import { Catalogue } from '../hosts/node/tools/catalogue.ts';
import { machineDoctor } from '../hosts/node/tools/doctor.ts';
import { isMachineTool, NODE_TOOLS } from '../hosts/node/tools/index.ts';
import { sessionList } from '../hosts/node/tools/sessions.ts';
import { Control } from '../hosts/node/view/control.ts';
import type { LiveView } from '../hosts/node/view/server.ts';
import { type Confirm, type Question, withApprovals } from '../tools/approval.ts';
import { ticketConfirm } from '../tools/confirm.ts';
import { Registry } from '../tools/registry.ts';
import { resultOfError } from '../tools/reply.ts';
import { sessionStop } from '../tools/stop.ts';
import type { Result, Tool } from '../tools/tool.ts';
import { Clock } from './clock.ts';
import type { CallRequest } from './wire.ts';

/** For a trace or a video that is running when the session ends. */
const SAVING_MS = 45_000;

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
  readonly #folder: string;
  /** Every project uses the default session unless it is told otherwise. */
  readonly #isShared: boolean;
  readonly #catalogue: Catalogue;
  readonly #registry: Registry;
  readonly #control = new Control();
  #view: Promise<LiveView> | undefined;

  /** A `lasting` session leaves a record, so that another process can go on with it. */
  constructor(home: string, folder: string, { lasting = true, mounted = [] as Tool[] } = {}) {
    this.#home = home;
    this.#folder = folder;
    this.#isShared = folder === sessionFolder(home, 'default');
    this.supervisor = new BrowserSupervisor(home, folder, { lasting });
    this.#catalogue = new Catalogue(home, folder, checkCommandLine);
    this.#registry = new Registry([...NODE_TOOLS, ...mounted], auditFile(folder), this.#catalogue);
  }

  /** Whether it has a browser, or anything else that would be lost with it. */
  get isInUse(): boolean {
    return !this.stopped && (this.supervisor.hasBrowser || this.#hasUnfinished);
  }

  /** Whether ending it now would cost more than a browser that can be started again. */
  get holdsWork(): boolean {
    // Attaching again would start on the tab that the user has in front, and the next click would land there.
    const isShown = this.supervisor.isHeaded || this.supervisor.isAttached || this.#view !== undefined;
    return isShown || this.#hasUnfinished;
  }

  get #hasUnfinished(): boolean {
    return this.#catalogue.isInUse || this.#registry.hasTickets || this.#registry.history.followers.size > 0;
  }

  get status(): DaemonStatus {
    return { ...this.supervisor.status, since: this.#registry.history.since };
  }

  /** Says whether a browser of our own was closed. With `forget`, the next command is not told of a restart. */
  async stop(forget: boolean): Promise<boolean> {
    this.stopped = true;
    if (this.#view) unawaited(this.#view.then((view) => view.close()));
    const saved = await this.#registry.history.finish(new Deadline(SAVING_MS));
    // Nobody is left to tell, and stderr is the session's log.
    for (const { exit, lines } of saved) if (exit !== 0) console.error(lines.join('\n'));
    const [wasOurs] = await Promise.all([this.supervisor.stop(forget), this.#catalogue.close()]);
    return wasOurs;
  }

  /** Never throws: an error is a result too. */
  async call(request: CallRequest, client: Client): Promise<Result> {
    const clock = new Clock(request.startedAt, client);
    const run = (call: SessionCall) => this.#run({ ...request, call }, client, clock).catch(resultOfError);
    const result = await run(request.call);
    const { owner } = this.supervisor;
    if (!owner) return result;
    const { call } = request;
    const ask = (question: Question) => {
      client.emit?.('waiting for approval in Chrome');
      return clock.forPerson((patience) => owner.ask(question, patience));
    };
    const confirm: Confirm = (ticket, decision) =>
      run({ ...call, tool: ticketConfirm.id, input: { ticket }, authority: { ...call.authority, ...decision } });
    return withApprovals(result, ask, confirm);
  }

  async #run({ call, cwd, env }: CallRequest, client: Client, clock: Clock): Promise<Result> {
    const choice = choiceAt(cwd, call.browser);
    const reach = (deadline: Deadline) => this.supervisor.connect(choice, { deadline, cwd, env, say: client.emit });
    // The user's Chrome is reached first: it may ask them, and its limits are a part of the policy.
    const isEarly =
      this.supervisor.needsUsersChrome(choice) && call.tool !== sessionStop.id && !isMachineTool(call.tool);
    const early = isEarly && (call.timeoutMs ? reach(clock.deadline(call.timeoutMs)) : clock.forPerson(reach));
    if (early) await Promise.allSettled([early]);

    const policy = this.#policyFor(call, cwd);
    const result = await this.#registry.call(call, {
      policy,
      tabs: tabChoiceOf(this.#isShared ? projectOf(cwd) : undefined, call.tab),
      files: { user: filesAt(cwd), model: policy.folders.confine(filesAt(cwd)) },
      env,
      deadline: clock.deadline,
      journal: client.journal,
      emit: client.emit,
      connect: async (deadline) => {
        const handedBack = await this.#control.agentsTurn(deadline);
        const { session, notes } = await (early || reach(deadline));
        return { session, notes: [...notes.splice(0), ...handedBack] };
      },
      view: async (port, deadline) => {
        await (await (early || reach(deadline))).session.watch(deadline);
        return this.#openView(port);
      },
      studio: async (deadline) => {
        const { openStudio } = await import('../hosts/node/studio.ts');
        const executable = this.supervisor.executable ?? requireChrome(this.#home, env);
        return openStudio(executable, { folder: this.#folder, env }, deadline);
      },
      stop: () => this.stop(true),
    });
    this.#control.record(result);
    return result;
  }

  #policyFor({ tool, authority, restrictions }: SessionCall, cwd: string): ReturnType<typeof readPolicy> {
    // A broken config must not keep the user from running `doctor`, or from listing and stopping sessions.
    const isMending =
      authority.asker === 'user' && [sessionStop, sessionList, machineDoctor].some(({ id }) => id === tool);
    const own = readPolicy(this.#home, cwd, this.supervisor.restrict(restrictions), { orDefaults: isMending });
    return this.supervisor.owner?.restrict(own) ?? own;
  }

  #openView(port: number): Promise<LiveView> {
    this.#view ??= import('../hosts/node/view/server.ts')
      .then(({ LiveView }) => new LiveView(this.#control, () => this.supervisor.session).listen(port))
      .catch((error) => {
        this.#view = undefined;
        throw error;
      });
    return this.#view;
  }
}

/** Whose tabs a call works in. `project` is set where each project keeps its own, and `name` if the caller gave one. */
function tabChoiceOf(project: string | undefined, name: string | undefined): TabChoice {
  if (name === undefined) return { owner: project ?? 'the session', orLatest: project !== undefined };
  // A number is the id of an open tab, as the list of tabs shows it.
  const tab = /^\d+$/.test(name) ? Number(name) : undefined;
  return { owner: `${project ?? ''}#${name}`, orLatest: false, tab };
}
