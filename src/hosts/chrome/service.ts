import { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { Refs } from '../../driver/refs.ts';
import { Session } from '../../driver/session.ts';
import { pageAct } from '../../tools/browser/act.ts';
import type { Caller } from '../../tools/call.ts';
import { Registry } from '../../tools/registry.ts';
import { resultOfError } from '../../tools/reply.ts';
import type { Result, Tool } from '../../tools/tool.ts';
import { audit } from './audit.ts';
import { ChromeBrowser } from './browser.ts';
import { cancelled } from './debugger.ts';
import { modelsFiles, usersFiles } from './files.ts';
import { Links } from './links.ts';
import { currentPolicy } from './settings.ts';
import { CHROME_TOOLS } from './tools/index.ts';

const OPTIONAL = ['bookmarks', 'downloads', 'history'] as const;
export type OptionalPermission = (typeof OPTIONAL)[number];

export interface Call extends Pick<Caller, 'asker' | 'human' | 'always' | 'approvedOn' | 'lane'> {
  tool: string;
  input: unknown;
  yes?: boolean;
  timeoutMs?: number | undefined;
}

/** How the service reaches the person at the panel. */
export interface Person {
  /** Says whether the permission was granted. */
  ask(permission: OptionalPermission, signal: AbortSignal | undefined): Promise<boolean>;
  /** They have pressed Cancel on Chrome's debugging bar. */
  onCancelled(): void;
}

/** The registry and the browser, in a page of the extension. */
export class Service {
  readonly #person: Person;
  readonly #tools: Tool[];
  readonly #registry: Registry;
  readonly #refs = new Refs();
  readonly #opened = new Set<number>();
  #current: { links: Links; session: Session } | undefined;

  constructor(person: Person, tools = CHROME_TOOLS) {
    this.#person = person;
    this.#tools = tools;
    this.#registry = new Registry(tools, audit);
  }

  /** Never throws: an error is a result too. */
  call(call: Call, signal?: AbortSignal): Promise<Result> {
    return this.#call(call, signal).catch(resultOfError);
  }

  /** Lets go of the tabs. The next call starts on the one that the user is then looking at. */
  async release(): Promise<void> {
    const links = this.#current?.links;
    this.#current = undefined;
    await links?.close();
  }

  /** Once the user has cancelled the debugging, there is none until `release`. */
  session(): Session {
    if (!this.#current) {
      const links = new Links(this.#opened, this.#person.onCancelled);
      this.#current = { links, session: new Session(new ChromeBrowser(links), this.#refs) };
    }
    if (this.#current.links.wereCancelled) throw cancelled();
    return this.#current.session;
  }

  async #call({ tool, input, yes = false, timeoutMs, ...who }: Call, signal?: AbortSignal): Promise<Result> {
    const { permissions = [] } = this.#tools.find(({ id }) => id === tool) ?? {};
    await this.#obtain(
      [pageAct.id, 'workflow_run'].includes(tool) && downloads(input) ? ['downloads'] : permissions,
      signal,
    );
    return this.#registry.call(tool, input, {
      ...who,
      yes,
      files: who.asker === 'user' ? usersFiles : modelsFiles,
      policy: { ...currentPolicy(), ownOrigin: location.origin },
      env: {},
      deadline: (usualMs) => new Deadline(timeoutMs ?? usualMs, signal, timeoutMs !== undefined),
      connect: async () => ({ session: this.session(), notes: [] }),
      journal: async () => undefined,
      emit: () => undefined,
      stop: () => this.release().then(() => false),
    });
  }

  async #obtain(needed: string[], signal: AbortSignal | undefined): Promise<void> {
    for (const permission of OPTIONAL.filter((each) => needed.includes(each))) {
      if (
        (await chrome.permissions.contains({ permissions: [permission] })) ||
        (await this.#person.ask(permission, signal))
      )
        continue;
      throw new SurefootError('refused', `the user has not allowed access to their ${permission}`, {
        next: 'Do not try another way.',
      });
    }
  }
}

/** The input has not been checked yet. */
function downloads(input: unknown): boolean {
  const { workflow, actions = workflow?.steps } = (input ?? {}) as {
    workflow?: { steps?: unknown };
    actions?: unknown;
  };
  return Array.isArray(actions) && actions.some((action) => action?.do === 'download');
}
