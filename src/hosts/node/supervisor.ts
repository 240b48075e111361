import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import type { Deadline } from '../../contracts/deadline.ts';
import { messageOf, SurefootError } from '../../contracts/errors.ts';
import { NOTE_LIFE_MS } from '../../driver/gate/repeats.ts';
import { Session } from '../../driver/session.ts';
import { Refs } from '../../driver/tab/refs.ts';
import { showUrl } from '../../values/urls.ts';
import type { BrowserOwner } from './bridge/owner.ts';
import { type BrowserChoice, checkAgrees, choiceOf, completeChoice, isBorrowed, recordOf } from './choice.ts';
import { requireChrome } from './chrome/find.ts';
import { removeLeftovers } from './chrome/profile.ts';
import { notesIn } from './notes.ts';
import { notResponding, type OpenBrowser, type Opener, openBrowser } from './open-browser.ts';
import { stampOf } from './owner.ts';
import { hasProfile } from './profiles.ts';
import { noteInUse } from './pruning/in-use.ts';
import { keepWithinLimit } from './pruning/limit.ts';
import {
  readSessionRecord,
  removeSessionRecord,
  type SessionRecord,
  swapLastProfile,
  writeSessionRecord,
} from './session-file.ts';
import type { Restrictions } from './settings.ts';
import type { DaemonStatus } from './socket.ts';

/** Keeps a session supplied with a browser: starts or attaches to one on first use, and again when it has gone. */
export class BrowserSupervisor {
  /** The window of a headed browser was closed. */
  onWindowClosed: () => void = () => undefined;
  readonly #home: string;
  readonly #folder: string;
  readonly #lasting: boolean;
  readonly #refs: Refs;
  #record: SessionRecord | undefined;
  /** The choice behind the last browser of this process. Unlike the record, it has the proxy's password. */
  #choice: BrowserChoice | undefined;
  #current: (OpenBrowser & { session: Session }) | undefined;
  #starting: Promise<unknown> = Promise.resolve();
  #stopped = false;
  #releaseFolder: (() => void) | undefined;
  #mode: { readOnly: boolean; readsByPost: string[] };

  /** Only a `lasting` session has its folder to itself, and keeps a record there. */
  constructor(home: string, folder: string, { lasting }: { lasting: boolean }) {
    this.#lasting = lasting;
    this.#home = home;
    this.#folder = folder;
    this.#record = lasting ? readSessionRecord(folder) : undefined;
    this.#mode = { readOnly: this.#record?.readOnly ?? false, readsByPost: this.#record?.readsByPost ?? [] };
    this.#refs = new Refs(this.#record?.lastRef, (lastRef) => this.#remember({ lastRef }));
  }

  get hasBrowser(): boolean {
    return this.#current !== undefined;
  }

  get isHeaded(): boolean {
    return this.#record?.headed === true && this.#current?.session.connected === true;
  }

  get isAttached(): boolean {
    return this.session !== undefined && isBorrowed(this.#choice ?? {});
  }

  /** The session, while its browser is there. */
  get session(): Session | undefined {
    return this.#current?.session.connected ? this.#current.session : undefined;
  }

  /** Set if Surefoot started the last browser. */
  get executable(): string | undefined {
    return this.#current?.executable;
  }

  /** Set if the last browser was the user's own, through the extension. */
  get owner(): BrowserOwner | undefined {
    return this.#current?.owner;
  }

  /** Whether a call with this choice would first have to reach the user's own Chrome. */
  needsUsersChrome(asked: BrowserChoice): boolean {
    const { extension, cdp } = isBorrowed(asked) ? asked : (this.#record ?? {});
    return !this.session && (extension === true || cdp === 'auto');
  }

  /** Asks nothing of the browser, so that it is there at once. */
  get status(): DaemonStatus {
    const url = this.#current?.session.url;
    return { url: url && showUrl(url) };
  }

  /** Adds what the session was told before. It stays read-only until it is stopped, also if its daemon is killed. */
  restrict(given: Restrictions = {}): Restrictions {
    const before = this.#mode;
    const readsByPost = [...new Set([...before.readsByPost, ...(given.readsByPost ?? [])])];
    this.#mode = { readOnly: before.readOnly || given.readOnly === true, readsByPost };
    if (this.#record && JSON.stringify(before) !== JSON.stringify(this.#mode)) this.#remember({});
    return { ...given, ...this.#mode };
  }

  async connect(asked: BrowserChoice, opener: Opener): Promise<{ session: Session; notes: string[] }> {
    const { deadline, env } = opener;
    // A call that jumps the queue must share the browser that another is starting.
    for (let awaited: unknown; awaited !== this.#starting; await deadline.race(this.#starting, notResponding))
      awaited = this.#starting;
    if (this.#stopped)
      throw new SurefootError('lost', 'the session was stopped', { next: 'Run the command again to start a new one.' });
    if (this.#current?.session.connected) {
      this.#assertSame(asked, env);
      return { session: this.#current.session, notes: [] };
    }
    const starting = this.#restart(asked, opener);
    this.#starting = Promise.allSettled([starting]);
    return starting;
  }

  /** Says whether a browser of our own was closed. With `forget`, the next command is not told of a restart. */
  async stop(forget: boolean): Promise<boolean> {
    this.#stopped = true;
    await this.#starting;
    const wasOurs = this.session !== undefined && !this.isAttached;
    await Promise.all([this.#current?.close(), removeLeftovers(this.#folder)]);
    this.#releaseFolder?.();
    if (forget) removeSessionRecord(this.#folder);
    return wasOurs;
  }

  /** So that the next daemon can say why the browser is new. */
  noteUpgrade(): void {
    if (this.#record) this.#remember({ upgraded: true });
  }

  async #restart(asked: BrowserChoice, opener: Opener) {
    const { env } = opener;
    const [record, hadBrowser] = [this.#record, this.hasBrowser];
    const before = this.#choice ?? (record && choiceOf(record, asked, env));
    const choice = completeChoice(asked, before, env);
    const isNewProfile = choice.profile !== undefined && !hasProfile(this.#home, choice.profile);
    await this.#current?.close();
    this.#releaseFolder ??= noteInUse(this.#home, this.#folder);
    const { session, executable, pid } = await this.#start(choice, opener).catch((error) => {
      // The next command is free to choose another browser, and is still told of the restart. One that was meant for the
      // user's own Chrome must not end up elsewhere, so `extension` stays.
      const unbound = { cdp: undefined, headed: false, browser: undefined };
      this.#choice &&= { ...this.#choice, ...unbound };
      if (record) this.#remember(unbound);
      throw error;
    });
    this.#choice = choice;
    this.#remember({
      ...recordOf(choice),
      executable,
      owner: stampOf(process.pid),
      browserProcess: pid ? stampOf(pid) : undefined,
      upgraded: undefined,
    });
    const notes = [
      ...(record ? [restartNote(hadBrowser, record, choice)] : []),
      ...this.#profileNotes(choice, isNewProfile),
      ...(await this.#prune(opener.deadline)),
    ];
    return { session, notes };
  }

  async #start(choice: BrowserChoice, opener: Opener): Promise<OpenBrowser & { session: Session }> {
    const [home, folder] = [this.#home, this.#folder];
    const place = { home, folder, isNamed: this.#lasting, onWindowClosed: () => this.onWindowClosed() };
    const browser = await openBrowser(choice, place, opener);
    const notes = notesIn(join(folder, 'unsettled'), NOTE_LIFE_MS);
    this.#current = { ...browser, session: new Session(browser.port, this.#refs, notes, browser.shared) };
    return this.#current;
  }

  /** The command goes on if pruning fails, or takes too much of its time. */
  async #prune(deadline: Deadline): Promise<string[]> {
    const pruning = keepWithinLimit(this.#home).catch((error) => {
      console.error(`Could not prune ${this.#home}: ${messageOf(error)}`);
      return [];
    });
    return (await deadline.within(deadline.left / 4).allows(pruning)) ? pruning : [];
  }

  /** A profile that is misspelt or left out would otherwise show only as a sign-in page. */
  #profileNotes(choice: BrowserChoice, isNew: boolean): string[] {
    const { profile } = choice;
    const last = this.#lasting ? swapLastProfile(this.#folder, profile) : undefined;
    if (profile)
      return [isNew ? `made the profile "${profile}", which keeps its sign-ins` : `using the profile "${profile}"`];
    if (isBorrowed(choice) || !last || !hasProfile(this.#home, last)) return [];
    return [
      `this browser has no sign-ins; for those of the last one, run \`surefoot stop\` and give --profile ${last}, or set SUREFOOT_PROFILE`,
    ];
  }

  /** A browser may go by a name and by several paths. */
  #assertSame(asked: BrowserChoice, env: NodeJS.ProcessEnv): void {
    const running = this.#record?.executable;
    const isSame =
      asked.browser && running && realpathSync(requireChrome(this.#home, env, asked.browser)) === realpathSync(running);
    checkAgrees({ ...this.#choice, browser: isSame ? asked.browser : running }, asked);
  }

  #remember(change: Partial<SessionRecord>): void {
    if (this.#stopped) return;
    this.#record = { version: 1, lastRef: 0, headed: false, ...this.#record, ...this.#mode, ...change };
    if (this.#lasting) writeSessionRecord(this.#folder, this.#record);
  }
}

function restartNote(hadBrowser: boolean, { upgraded }: SessionRecord, choice: BrowserChoice): string {
  const ended = hadBrowser
    ? 'the browser had gone'
    : `this session's daemon ${upgraded ? 'was replaced after an upgrade' : 'had ended'}`;
  const now = isBorrowed(choice)
    ? 'attached again'
    : `started a new browser, with no page open${choice.profile ? '' : ' and no sign-in'}`;
  return `${ended}, so Surefoot ${now}; old refs are void`;
}
