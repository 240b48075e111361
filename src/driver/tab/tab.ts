import type { Protocol } from 'devtools-protocol';
import { advise, command, flag } from '../../contracts/advice.ts';
import { type Deadline, outOfTime } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import { lineOf } from '../../contracts/fact-lines.ts';
import type { DialogFact, Fact } from '../../contracts/facts.ts';
import type { PointerStep } from '../../contracts/film.ts';
import type { PictureLayout } from '../../contracts/pictures.ts';
import type { CdpEvent, CdpPayload, CdpSession, TabHandle } from '../../contracts/ports.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import { shorten, tidy } from '../../text/text.ts';
import { showUrl } from '../../values/urls.ts';
import { Activity } from '../requests/activity.ts';
import type { Purpose } from '../requests/writes.ts';
import { Navigation } from './navigation.ts';
import { Renderer } from './renderer.ts';

export interface Dialog {
  type: Protocol.Page.DialogType;
  message: string;
  defaultPrompt?: string | undefined;
}

export type WorkerType = 'worker' | 'shared_worker' | 'service_worker';

/** What must be in place in every renderer of every tab before its first script runs, such as a log or a mock. */
export interface TabInstrument {
  /** Gets the tab's own session, and that of each cross-site frame. Returns the calls that it has sent. */
  install(session: CdpSession, tab: Tab): Promise<unknown>[];
  /** Gets the session of each worker. */
  installInWorker?(session: CdpSession, tab: Tab, type: WorkerType): Promise<unknown>[];
  /** Undoes that in a tab that is given back to the user. */
  uninstall?(session: CdpSession, tab: Tab): void;
}

const MAX_NOTED = 20;
const POPUP_GRACE_MS = 2000;
/** Chrome holds every worker and worklet for us, even one that the filter leaves out, so none is left out. */
const AUTO_ATTACH = {
  autoAttach: true,
  waitForDebuggerOnStart: true,
  flatten: true,
  filter: [{ type: 'page', exclude: true }, {}],
};

export function dialogFact({ type, message }: Dialog): DialogFact {
  return { kind: 'dialog', type, message: shorten(message, 300), open: true };
}

export const ANSWER_DIALOG = advise`Answer it with ${command('dialog accept')} or ${command('dialog dismiss')}.`;

/** One tab, followed from the moment it is attached: its documents, requests, navigation, dialogs and errors. */
export class Tab {
  readonly id: string;
  /** What callers know it by. */
  readonly number: number;
  readonly session: CdpSession;
  readonly top: Renderer;
  readonly network: Activity;
  readonly navigation: Navigation;
  /** Settles when the tab's domains are on. Calls sent meanwhile simply queue behind them. */
  readonly ready: Promise<unknown>;
  dialog: Dialog | undefined;
  closed = false;
  crashed = false;
  /** Why the browser keeps us out of it. */
  refusal: SurefootError | undefined;
  expectsFileChooser = false;
  /** It emulates a phone, so a click is a tap. */
  hasTouch = false;
  /** A live view is showing it. */
  isCast = false;
  /** When the last screenshot ended, which may have changed the viewport. Infinite while one is being taken. */
  capturedUntil = 0;
  /** Set while a video follows it. */
  onPointer: ((step: PointerStep) => void) | undefined;
  /** A person is being recorded in it, so its alerts are theirs to read. */
  hasPerson = false;
  /** One of Chrome's own prompts has swallowed the last input. Some outlast every navigation. */
  isBehindPrompt = false;
  /** The last picture that a caller was given, and the document that it showed. */
  picture: (PictureLayout & { documents: number }) | undefined;
  /** The keys of the menu lines that a caller has been shown of its last page. */
  menus: { origin: string; keys: string[] } | undefined;
  /** Until when a popup that the page has asked for is waited for. */
  popupDueBy = 0;
  /** A tab that it opened, since `begin`, and that was not allowed. */
  refusedPopup: Fact | undefined;
  #instruments: TabInstrument[];
  #released = false;
  #halted: SurefootError | undefined;
  #workers = 0;
  readonly #remoteFrames = new Map<string, Renderer>();
  readonly #interrupts = new Set<(error: SurefootError) => void>();
  readonly #idleErrors = new Set<string>();
  #events: Fact[] = [];
  #errors: { text: string; session: CdpSession }[] | undefined;

  constructor({ id, session, url, runs, refused }: TabHandle, number: number, instruments: TabInstrument[]) {
    this.id = id;
    this.number = number;
    this.#instruments = instruments;
    this.session = session;
    this.navigation = new Navigation(session, id, url);
    this.network = new Activity(() => this.navigation.url);
    this.top = new Renderer(session);
    session.on('Page.javascriptDialogOpening', (dialog) => this.#dialogOpened(dialog));
    session.on('Page.javascriptDialogClosed', ({ result }) => {
      if (this.dialog?.type === 'beforeunload' && !result) this.navigation.stay();
      this.dialog = undefined;
    });
    session.on('Inspector.targetCrashed', () => {
      this.crashed = true;
      this.#interrupt();
    });
    session.on('Inspector.targetReloadedAfterCrash', () => {
      this.crashed = false;
    });
    session.onEnd(() => {
      this.closed = true;
    });
    if (refused) unawaited(refused.then((why) => this.#refused(why)));
    // Without this, a tab in the background has no focus and draws no frames.
    unawaited(session.send('Emulation.setFocusEmulationEnabled', { enabled: true }));
    this.ready = Promise.allSettled([this.#follow(this.top), runs && this.navigation.catchUp(session)]);
  }

  /** The renderer that holds a frame: its own if it is cross-site, else its parent's. */
  rendererOf(frameId: string, parent: Renderer): Renderer {
    return this.#remoteFrames.get(frameId) ?? parent;
  }

  get renderers(): Renderer[] {
    return [this.top, ...this.#remoteFrames.values()];
  }

  /** Whether a request, a poll, a socket or a worker may yet bring something. */
  get isLive(): boolean {
    return this.#workers > 0 || this.network.isLive || this.navigation.destination !== undefined;
  }

  /** A worker's requests are the tab's too. */
  followWorker(session: CdpSession, type: WorkerType): void {
    // A service worker acts only when the page asks it for something.
    const share = Number(type !== 'service_worker');
    this.#workers += share;
    session.onEnd(() => {
      this.#workers -= share;
    });
    this.#followChildren(session);
    unawaited(
      Promise.all([
        ...this.#instruments.flatMap((instrument) => instrument.installInWorker?.(session, this, type) ?? []),
        session.send('Target.setAutoAttach', AUTO_ATTACH),
        session.send('Runtime.runIfWaitingForDebugger'),
      ]),
    );
  }

  /** Listens to one of its sessions, for as long as the tab is ours. */
  on<E extends CdpEvent>(session: CdpSession, event: E, listener: (payload: CdpPayload<E>) => void): void {
    session.on(event, (payload) => this.#released || listener(payload));
  }

  /** Gives the tab back to the user: nothing in it is logged, mocked or emulated any more. */
  release(): void {
    for (const instrument of this.#instruments)
      for (const { session } of this.renderers) instrument.uninstall?.(session, this);
    this.#instruments = [];
    this.#released = true;
  }

  /** Waits for a call into the tab, unless a dialog or a crash means that it will not return, or time runs out. */
  async wait<T>(call: () => Promise<T>, deadline: Deadline): Promise<T> {
    const obstacle = this.#obstacle();
    if (obstacle) throw obstacle;
    if (deadline.passed) throw this.#timeoutError(false);
    const started = performance.now();
    let interrupt = (_: SurefootError): void => undefined;
    const answer = new Promise<T>((resolve, reject) => {
      interrupt = reject;
      call().then(resolve, reject);
    });
    this.#interrupts.add(interrupt);
    try {
      return await deadline.race(answer, () => this.#timeoutError(performance.now() - started > 300));
    } finally {
      this.#interrupts.delete(interrupt);
    }
  }

  /** Fails every current and future `wait` with this error, until it is called with undefined. */
  halt(error: SurefootError | undefined): void {
    this.#halted = error;
    if (error) this.#interrupt();
  }

  get isHalted(): boolean {
    return this.#halted !== undefined;
  }

  get isActing(): boolean {
    return this.#errors !== undefined;
  }

  /** From `begin` to `end`, what the tab does is an action's doing. */
  begin(purpose: Purpose): void {
    this.#errors = [];
    this.refusedPopup = undefined;
    this.network.begin(purpose);
  }

  end(): void {
    this.#errors = undefined;
    this.network.end();
    for (const world of this.renderers.flatMap((renderer) => renderer.all)) unawaited(world.call('end'));
  }

  /** Uncaught errors since `begin`, in the top frame's renderer or in `session`. */
  errors(session?: CdpSession): string[] {
    const own = this.#errors?.filter((error) => error.session === this.session || error.session === session);
    return [...new Set(own?.map((error) => error.text))];
  }

  stopLoading(): void {
    unawaited(this.session.send('Page.stopLoading'));
  }

  /** Keeps a fact for the next reply. */
  note(event: Fact): void {
    this.#events = [...this.#events.slice(1 - MAX_NOTED), event];
  }

  takeEvents(): Fact[] {
    return this.#events.splice(0);
  }

  /** An alert has one button, so closing it decides nothing. */
  closeAlert(): void {
    if (this.dialog?.type !== 'alert' || this.hasPerson) return;
    this.note({ ...dialogFact(this.dialog), open: false });
    this.dialog = undefined;
    unawaited(this.session.send('Page.handleJavaScriptDialog', { accept: true }));
  }

  #follow(renderer: Renderer): Promise<unknown> {
    const { session } = renderer;
    session.on('Runtime.exceptionThrown', ({ exceptionDetails }) => this.#thrown(exceptionDetails, session));
    session.on('Page.fileChooserOpened', () => {
      if (!this.expectsFileChooser) this.note({ kind: 'file-chooser' });
    });
    session.on('Page.windowOpen', () => {
      this.popupDueBy = performance.now() + POPUP_GRACE_MS;
    });
    this.#followChildren(session);
    // The calls are handled in order, so a target that waits for us starts only when the rest is in place.
    return Promise.allSettled([
      session.send('Page.enable', { enableFileChooserOpenedEvent: true }),
      ...renderer.install(),
      ...this.#instruments.flatMap((instrument) => instrument.install(session, this)),
      session.send('Target.setAutoAttach', AUTO_ATTACH),
      session.send('Runtime.runIfWaitingForDebugger'),
    ]);
  }

  #followChildren(session: CdpSession): void {
    session.on('Target.attachedToTarget', ({ sessionId, targetInfo: { type, targetId } }) => {
      const child = session.child(sessionId);
      if (type === 'iframe') {
        const frame = new Renderer(child);
        this.#remoteFrames.set(targetId, frame);
        child.onEnd(() => this.#remoteFrames.get(targetId) === frame && this.#remoteFrames.delete(targetId));
        unawaited(this.#follow(frame));
      } else if (type === 'worker' || type === 'service_worker') this.followWorker(child, type);
      else unawaited(child.send('Runtime.runIfWaitingForDebugger'));
    });
  }

  #dialogOpened({ type, message, defaultPrompt }: Dialog): void {
    this.dialog = { type, message, defaultPrompt };
    // Between commands, the alert may be a person's to read.
    if (this.#errors || this.#interrupts.size > 0) this.closeAlert();
    this.#interrupt();
  }

  #refused(why: SurefootError): void {
    this.refusal = why;
    this.dialog = undefined;
    this.navigation.stay();
    this.#interrupt();
  }

  #thrown({ exception, text }: Protocol.Runtime.ExceptionDetails, session: CdpSession): void {
    const [whole = ''] = String(exception?.description ?? exception?.value ?? text).split(/\n\s+at /);
    const message = shorten(tidy(whole), 300);
    // An error that the page also throws by itself is not the action's.
    if (!this.#errors && this.#idleErrors.size < MAX_NOTED) this.#idleErrors.add(message);
    if (this.#errors && this.#errors.length < MAX_NOTED && !this.#idleErrors.has(message))
      this.#errors.push({ text: message, session });
  }

  #interrupt(): void {
    const obstacle = this.#obstacle();
    if (obstacle) for (const interrupt of this.#interrupts) interrupt(obstacle);
  }

  #obstacle(): SurefootError | undefined {
    if (this.refusal ?? this.#halted) return this.refusal ?? this.#halted;
    if (this.crashed)
      return new SurefootError('failed', 'the page has crashed', {
        cause: 'page-stuck',
        next: advise`Run ${command('reload')}, or open another page.`,
      });
    this.closeAlert();
    return this.dialog && new SurefootError('refused', lineOf(dialogFact(this.dialog)), { next: ANSWER_DIALOG });
  }

  #timeoutError(waited: boolean): SurefootError {
    if (this.refusal) return this.refusal;
    const { destination } = this.navigation;
    if (destination) {
      return new SurefootError('timeout', `${showUrl(destination)} has not answered`, {
        cause: 'not-opened',
        about: { url: showUrl(destination) },
        next: advise`Give it longer with ${flag('timeout')}, or open another page.`,
      });
    }
    if (!waited) return outOfTime();
    return new SurefootError('timeout', 'the page is not responding: it is busy, or this machine is', {
      cause: 'page-stuck',
      next: advise`Try again later. If a script is stuck, stop it with ${command('reload')} or ${command('open URL')}.`,
    });
  }
}
