import type { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { Refs } from '../../driver/refs.ts';
import { Session } from '../../driver/session.ts';
import { NodeBrowser } from './browser.ts';
import type { BrowserChoice } from './choice.ts';
import { attach } from './chrome/attach.ts';
import { findChrome } from './chrome/find.ts';
import { type Launched, launch } from './chrome/launch.ts';
import { readSessionRecord, removeSessionRecord, type SessionRecord, writeSessionRecord } from './session-file.ts';

/** Keeps a session supplied with a browser: starts or attaches to one on first use, and again when it has gone. */
export class Keeper {
  /** The window of a headed browser was closed. */
  onWindowClosed: () => void = () => undefined;
  readonly #home: string;
  readonly #folder: string;
  readonly #lasting: boolean;
  readonly #refs: Refs;
  #record: SessionRecord | undefined;
  #current: { session: Session; close: Launched['close'] } | undefined;
  #starting: Promise<unknown> = Promise.resolve();
  #stopped = false;

  /** Only a `lasting` session has its folder to itself, and keeps a record there. */
  constructor(home: string, folder: string, { lasting }: { lasting: boolean }) {
    this.#lasting = lasting;
    this.#home = home;
    this.#folder = folder;
    this.#record = lasting ? readSessionRecord(folder) : undefined;
    this.#refs = new Refs(this.#record?.lastRef, (lastRef) => this.#remember({ lastRef }));
  }

  get hasBrowser(): boolean {
    return this.#current !== undefined;
  }

  get isHeaded(): boolean {
    return this.#record?.headed === true && this.#current?.session.connected === true;
  }

  async connect(
    asked: BrowserChoice,
    deadline: Deadline,
    env: NodeJS.ProcessEnv,
  ): Promise<{ session: Session; notes: string[] }> {
    if (this.#stopped)
      throw new SurefootError('lost', 'the session was stopped', { next: 'Run the command again to start a new one.' });
    if (this.#current?.session.connected) {
      this.#assertSame(asked);
      return { session: this.#current.session, notes: [] };
    }
    const [record, hadBrowser] = [this.#record, this.hasBrowser];
    const choice = asked.cdp || asked.headed || !record ? asked : record;
    await this.#current?.close();
    const starting = this.#start(choice, deadline, env);
    this.#starting = Promise.allSettled([starting]);
    const session = await starting.catch((error) => {
      // The next command is free to choose another browser, and is still told of the restart.
      if (record && choice === record) this.#remember({ cdp: undefined, headed: false });
      throw error;
    });
    this.#remember({ cdp: choice.cdp, headed: choice.headed === true });
    if (!record) return { session, notes: [] };
    const ended = hadBrowser ? 'the browser had gone' : "this session's daemon had ended";
    const now = choice.cdp
      ? 'Surefoot attached again'
      : 'Surefoot started a new browser, with no page open and no sign-in';
    return { session, notes: [`${ended}, so ${now}; old refs are void`] };
  }

  /** Says whether a browser of our own was closed. With `forget`, the next command is not told of a restart. */
  async stop(forget: boolean): Promise<boolean> {
    this.#stopped = true;
    await this.#starting;
    const wasOurs = this.#current?.session.connected === true && !this.#record?.cdp;
    await this.#current?.close();
    if (forget) removeSessionRecord(this.#folder);
    return wasOurs;
  }

  async #start({ cdp, headed = false }: BrowserChoice, deadline: Deadline, env: NodeJS.ProcessEnv): Promise<Session> {
    const { connection, close } = cdp
      ? await borrow(cdp, deadline, env)
      : await launch(this.#chrome(env), { folder: this.#folder, headed, env }, deadline);
    const browser = new NodeBrowser(connection, {
      borrowed: cdp !== undefined,
      visible: headed || cdp !== undefined,
      folder: this.#folder,
    });
    const session = new Session(browser, this.#refs);
    if (headed) browser.onEmpty(() => this.onWindowClosed());
    try {
      await deadline.race(
        browser.start(),
        () => new SurefootError('timeout', 'the browser is not responding', { next: 'Give it longer with --timeout.' }),
      );
    } catch (error) {
      await close();
      throw error;
    }
    this.#current = { session, close };
    return session;
  }

  #chrome(env: NodeJS.ProcessEnv): string {
    const executable = findChrome(this.#home, env);
    if (executable) return executable;
    throw new SurefootError('failed', 'found no Chrome, Chromium or Edge', {
      next: 'Run `surefoot install`, or point CHROME_PATH at one.',
    });
  }

  #assertSame({ cdp, headed }: BrowserChoice): void {
    const record = this.#record;
    if (cdp ? cdp === record?.cdp : !headed || record?.headed || record?.cdp) return;
    const has = record?.cdp
      ? 'is attached to another browser'
      : `has a ${record?.headed ? '' : 'headless '}browser of its own`;
    throw new SurefootError('usage', `this session ${has}, so ${cdp ? '--cdp' : '--headed'} cannot apply`, {
      next: 'Run `surefoot stop` first, or use another --session.',
    });
  }

  #remember(change: Partial<SessionRecord>): void {
    if (this.#stopped) return;
    this.#record = { version: 1, lastRef: 0, headed: false, ...this.#record, ...change };
    if (this.#lasting) writeSessionRecord(this.#folder, this.#record);
  }
}

async function borrow(address: string, deadline: Deadline, env: NodeJS.ProcessEnv): Promise<Launched> {
  const connection = await attach(address, deadline, env);
  return { connection, close: async () => connection.close() };
}
