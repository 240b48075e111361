import { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { FilesPort } from '../../contracts/ports.ts';
import { Session } from '../../driver/session.ts';
import { Refs } from '../../driver/tab/refs.ts';
import { pageAct } from '../../tools/browser/act.ts';
import type { ToolCall } from '../../tools/call.ts';
import { Registry } from '../../tools/registry.ts';
import { resultOfError } from '../../tools/reply.ts';
import type { Result, Tool } from '../../tools/tool.ts';
import { audit } from './audit.ts';
import { ChromeBrowser } from './browser.ts';
import { Cell } from './cell.ts';
import { cancelled } from './debugger.ts';
import { modelsFiles, usersFiles } from './files.ts';
import { Links } from './links.ts';
import { currentPolicy } from './settings.ts';
import { CHROME_TOOLS } from './tools/index.ts';
import { WorkTabs } from './work-tabs.ts';

const OPTIONAL = ['bookmarks', 'downloads', 'history'] as const;
export type OptionalPermission = (typeof OPTIONAL)[number];

/** How the service reaches the person at the panel. */
export interface Person {
  /** Says whether the permission was granted. */
  ask(permission: OptionalPermission, signal: AbortSignal | undefined): Promise<boolean>;
  /** They have pressed Cancel on Chrome's debugging bar. */
  onCancelled(): void;
}

/** What one piece of work may do, within the user's settings. */
export interface Leave {
  restraint?: 'read-only' | 'dry-run' | undefined;
  /** The files that a model can reach. By default there are none. */
  files?: FilesPort;
}

/** The registry and the browser, in a page of the extension. */
export class PanelService {
  /** The tab that the work is in. Set beforehand, it is the one in which the work begins. */
  readonly tabId = new Cell<number | undefined>(undefined);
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
  async call(call: ToolCall, signal?: AbortSignal, leave: Leave = {}): Promise<Result> {
    const result = await this.#call(call, signal, leave).catch(resultOfError);
    const tabId = this.#currentTabId();
    if (tabId !== this.tabId.get()) this.tabId.set(tabId);
    return result;
  }

  /** Lets go of the tabs. The next call starts on the one that the user is then looking at. */
  async release(): Promise<void> {
    const links = this.#current?.links;
    this.#current = undefined;
    this.tabId.set(undefined);
    await links?.close();
  }

  /** Once the user has cancelled the debugging, there is none until `release`. */
  session(): Session {
    if (!this.#current) {
      const links = new Links(this.#opened, this.#person.onCancelled);
      const tabs = new WorkTabs(links, () => this.#currentTabId());
      const browser = new ChromeBrowser(links, tabs);
      this.#current = { links, session: new Session(browser, this.#refs, localStorage) };
      browser.onPopup(tabs.keepBehind);
    }
    if (this.#current.links.wereCancelled) throw cancelled();
    return this.#current.session;
  }

  #currentTabId(): number | undefined {
    const id = this.#current?.session.currentTab?.id;
    return (id === undefined ? undefined : this.#current?.links.tabIdOf(id)) ?? this.tabId.get();
  }

  async #call(call: ToolCall, signal: AbortSignal | undefined, { restraint, files }: Leave): Promise<Result> {
    const { tool, input } = call;
    const { permissions = [] } = this.#tools.find(({ id }) => id === tool) ?? {};
    await this.#obtain(
      [pageAct.id, 'workflow_run'].includes(tool) && downloads(input) ? ['downloads'] : permissions,
      signal,
    );
    const policy = currentPolicy();
    const readOnly = policy.readOnly || restraint === 'read-only';
    return this.#registry.call(call, {
      files: { user: usersFiles, model: files ?? modelsFiles },
      policy: { ...policy, readOnly, dryRun: !readOnly && restraint === 'dry-run', ownOrigin: location.origin },
      env: {},
      deadline: (timeoutMs, isCallers) => new Deadline(timeoutMs, signal, isCallers),
      connect: async () => ({ session: this.session(), notes: [] }),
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
