// The gate for writes. Every request that may change something passes it, and goes out, is held, or is refused.
import type { Protocol } from 'devtools-protocol';
import { Deadline, TICKET_LIFE_MS } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Fact, WithheldFact, WithheldFor } from '../../contracts/facts.ts';
import { dropOldest } from '../../contracts/oldest.ts';
import type { BrowserPort, CdpSession } from '../../contracts/ports.ts';
import type { SealTerms } from '../../contracts/seal.ts';
import { unawaited } from '../../contracts/unawaited.ts';
import type { Risk } from '../../lexicon/risk.ts';
import { freshConnectionFor } from '../network/fresh-connections.ts';
import type { Checkpoint, Paused } from '../network/pauses.ts';
import type { Tracker } from '../network/tracker.ts';
import type { Recording } from '../settle/recording.ts';
import type { Tab } from '../tab/tab.ts';
import { ungatedFacts, type Withheld, withheldFacts } from './facts.ts';
import { Hold, refuse } from './hold.ts';
import { isNamedRead, isPlainRead, isRequestOf, type Outgoing, outgoingMessage, outgoingRequest } from './outgoing.ts';
import { Passage, type PassageTerms } from './passage.ts';
import type { PressKeys, Repeats, UncertainWrite } from './repeats.ts';
import { Seal } from './seal.ts';

/** What the user has set for the whole session. */
export interface Mode extends SealTerms {
  readOnly: boolean;
  dryRun?: boolean | undefined;
}

/** The gate's state for one caller of a session. */
interface CallerState {
  holds: Hold[];
  /** The refused writes that no reply has reported yet. */
  refused: Withheld[];
}

interface Acting {
  passage: Passage;
  callerState: CallerState;
}

/** In a visible browser, a write that comes later than this after an action is taken to be the person's. */
const LINGER_MS = 10_000;
const SEAL_MS = 2000;
const MAX_KEPT = 200;
const TYPES = ['Document', 'XHR', 'Fetch', 'Ping'] as const;

const signatureOf = ({ method, url, fields }: Outgoing) => JSON.stringify([method, url, fields]).slice(0, 10_000);

export class WriteGate implements Checkpoint {
  readonly patterns: Protocol.Fetch.RequestPattern[] = TYPES.map((resourceType) => ({
    urlPattern: 'http*',
    resourceType,
  }));
  readonly seal = new Seal((message, tab) => {
    const write = outgoingMessage(message, tab.network.entries.all);
    this.#noteRefusal(
      { write, why: this.#mode.readOnly ? 'read-only' : 'dry-run', from: tab.navigation.url },
      this.#callerState,
    );
  });
  readonly #repeats: Repeats;
  readonly #browser: BrowserPort;
  readonly #tracker: Tracker;
  readonly #caller: () => object;
  readonly #callerStates = new WeakMap<object, CallerState>();
  #mode: Mode = { readOnly: false, reads: '(?!)' };
  /** The last action, overall and by tab. Its terms outlive the reply, since a page may write some seconds later. */
  #latest: Acting | undefined;
  readonly #byTab = new WeakMap<Tab, Acting>();
  /** The held writes of all callers. */
  readonly #holds = new Set<Hold>();
  /** The writes that were withheld, by signature, so that the page's own retry is withheld too. */
  readonly #withheld = new Map<string, WithheldFor>();
  /** By a press's key, the risk of a request that it sent and that could not be held for approval. */
  readonly #risks = new Map<string, Risk>();
  /** By tab, its last write. Writes are decided, and leave, in the order in which the page sent them. */
  readonly #queues = new WeakMap<Tab, { decided: Promise<unknown>; gone: Promise<unknown> }>();

  /** `caller` returns an object that identifies the caller of the running command. */
  constructor(browser: BrowserPort, tracker: Tracker, repeats: Repeats, caller: () => object) {
    this.#browser = browser;
    this.#tracker = tracker;
    this.#repeats = repeats;
    this.#caller = caller;
  }

  get isReadOnly(): boolean {
    return this.#mode.readOnly;
  }

  get isDryRun(): boolean {
    return this.#mode.dryRun === true;
  }

  /** The caller's held writes, except those that the page has abandoned. */
  get holds(): Hold[] {
    return this.#callerState.holds.filter((hold) => hold.isWanted);
  }

  /** While a navigation is held, the page answers no call. */
  get holdsNavigation(): boolean {
    return this.holds.some((hold) => hold.isNavigation);
  }

  async setMode(mode: Mode, deadline: Deadline): Promise<void> {
    if ((['readOnly', 'dryRun', 'reads'] as const).every((key) => mode[key] === this.#mode[key])) return;
    this.#mode = mode;
    await this.#reseal(deadline);
  }

  /** What is known from earlier presses of the same control with the same form values. */
  historyOf(
    { byForm, byTyping }: PressKeys,
    terms: Pick<PassageTerms, 'dryRun' | 'mayRepeat'>,
  ): { knownRisk: Risk | undefined; repeats: UncertainWrite | undefined } {
    return { knownRisk: this.#risks.get(byForm), repeats: this.#repeatsFor(terms)?.find([byForm, ...byTyping]) };
  }

  /** From here on, writes pass on an action's terms. */
  async open(terms: PassageTerms, deadline: Deadline): Promise<Passage> {
    const passage = new Passage(terms, this.#repeatsFor(terms));
    this.#latest = { passage, callerState: this.#callerState };
    this.#byTab.set(terms.tab, this.#latest);
    // A page behind a dialog answers nothing.
    await this.#reseal(terms.tab.dialog ? deadline.within(0) : deadline);
    return passage;
  }

  /** Ends the action's watch. A later write that needs approval is refused, since nobody is left to ask. */
  close(passage: Passage | undefined): void {
    if (!passage) return;
    passage.isWatched = false;
    passage.terms.tab.halt(undefined);
    if (!this.#browser.visible || this.holds.length > 0) return;
    inBackground(LINGER_MS, () => this.#expireTerms(passage.terms.tab, passage, new Deadline(0)));
  }

  /** Ends the last action's terms before the caller's own script runs. Read-only mode still applies to the script. */
  admitScript(tab: Tab, deadline: Deadline): Promise<void> {
    return this.#expireTerms(tab, undefined, deadline);
  }

  /** Lets the held writes go, on the running action's terms. Returns whether the page sent any of them again. */
  async release(deadline: Deadline): Promise<boolean> {
    const { holds } = this;
    const resumed: boolean[] = [];
    // In their order, since one may depend on another.
    for (const hold of holds) resumed.push(await hold.release(deadline));
    this.#drop(holds);
    if (!resumed.includes(true)) this.#rememberRisk(holds[0]?.write, this.#latest?.passage);
    return resumed.includes(true);
  }

  /** Fails held writes, as if the network had. */
  async withdraw(holds = this.#callerState.holds): Promise<void> {
    const held = holds.filter((hold) => this.#holds.has(hold));
    this.#drop(held);
    for (const { write } of held) this.#withholdRetries(write, write.repeats ? 'repeat' : 'approval');
    await Promise.allSettled(held.map((hold) => hold.withdraw()));
  }

  /** What was kept back during an action, and what got past. */
  factsOf(passage: Passage | undefined, { purpose, requests, withheldWrites, url }: Recording): Fact[] {
    const isOwn = (write: Outgoing) =>
      write.method === 'SEND'
        ? /^(save|press|search)$/.test(purpose)
        : withheldWrites.some(({ exchange }) => isRequestOf(exchange, write));
    const sealed = purpose === 'browse' ? undefined : this.seal.terms;
    return [
      ...this.#takeRefused(isOwn),
      ...(passage ? ungatedFacts(requests, sealed, passage.terms.permits, url) : []),
    ];
  }

  /** What has been refused since the last reply. */
  news(): Fact[] {
    this.#repeats.catchUp();
    return this.#takeRefused(() => false).map((fact) => ({ ...fact, late: true }));
  }

  /** `isOwn` tells an action's writes from the page's background. */
  #takeRefused(isOwn: (write: Outgoing) => boolean): WithheldFact[] {
    const refused = this.#callerState.refused.splice(0);
    for (const { write, why } of refused) if (why === 'dry-run' && isOwn(write)) this.#withholdRetries(write, why);
    return withheldFacts(refused, isOwn);
  }

  keeps(paused: Paused): boolean {
    return [...this.#holds].some((hold) => hold.keeps(paused));
  }

  async admits(paused: Paused, session: CdpSession, tab: Tab): Promise<boolean> {
    const ahead = this.#queues.get(tab);
    if (isPlainRead(paused)) {
      // A navigation must not overtake a write that the page sent first, or it would cut it off.
      if (paused.resourceType === 'Document') await ahead?.gone;
      return true;
    }
    const decided = this.#decide(paused, session, tab, ahead?.decided);
    const leaving = decided.then(async (isAdmitted) => {
      if (isAdmitted) await Promise.all([ahead?.gone, freshConnectionFor(paused.request.url, tab, this.#browser)]);
      return isAdmitted;
    });
    const gone = Promise.allSettled([ahead?.gone, leaving]).then(() => undefined);
    this.#queues.set(tab, { decided: Promise.allSettled([decided]), gone });
    return leaving;
  }

  async #decide(paused: Paused, session: CdpSession, tab: Tab, ahead: Promise<unknown> | undefined): Promise<boolean> {
    // A shared worker or a service worker sends for any tab.
    const isTabsOwn = !tab.isActing && tab.renderers.some((renderer) => renderer.session === session);
    const { passage, callerState = this.#callerState } = (isTabsOwn && this.#byTab.get(tab)) || this.#latest || {};
    const [write] = await Promise.all([outgoingRequest(paused, tab.network.entries.all, tab.network.isLoading), ahead]);
    const why = await this.#reasonToWithhold(write, passage);
    if (!why) return true;

    const withholding = this.#tracker.withhold(paused, tab, why);
    const isWaiting = callerState.holds.some((hold) => hold.isWanted);
    if ((why === 'approval' || why === 'repeat') && (passage?.isWatched || isWaiting)) {
      this.#hold(new Hold(session, paused, write, withholding), callerState);
      if (passage?.isWatched) passage.terms.tab.halt(new SurefootError('refused', 'a write is held'));
    } else {
      unawaited(refuse(session, paused));
      if (why === 'approval') this.#rememberRisk(write, passage);
      this.#noteRefusal({ write, why, from: tab.navigation.url }, callerState);
    }
    return false;
  }

  async #reasonToWithhold(write: Outgoing, passage: Passage | undefined): Promise<WithheldFor | undefined> {
    if (isNamedRead(write, this.#mode.reads)) return undefined;
    if (this.#mode.readOnly) return 'read-only';
    if (this.#mode.dryRun || passage?.terms.dryRun) return 'dry-run';
    if (!passage) return undefined;
    const earlier = this.#withheld.get(signatureOf(write));
    const isRetry = !passage.isWatched || (earlier === 'dry-run' && passage.terms.purpose === 'browse');
    if (earlier && isRetry) return earlier;
    if (!(await passage.admits(write))) return write.repeats ? 'repeat' : 'approval';
    this.#withheld.delete(signatureOf(write));
    return undefined;
  }

  get #callerState(): CallerState {
    const callerState = this.#callerStates.get(this.#caller()) ?? { holds: [], refused: [] };
    this.#callerStates.set(this.#caller(), callerState);
    callerState.holds = callerState.holds.filter((hold) => this.#holds.has(hold));
    return callerState;
  }

  #hold(hold: Hold, callerState: CallerState): void {
    this.#holds.add(hold);
    callerState.holds.push(hold);
    inBackground(TICKET_LIFE_MS, () => this.withdraw([hold]));
  }

  #drop(holds: Hold[]): void {
    for (const hold of holds) this.#holds.delete(hold);
  }

  #noteRefusal(refusal: Withheld, { refused }: CallerState): void {
    if (refused.length < MAX_KEPT) refused.push(refusal);
  }

  #withholdRetries(write: Outgoing, why: WithheldFor): void {
    dropOldest(this.#withheld.set(signatureOf(write), why), MAX_KEPT);
  }

  /** Remembers the risk, so that next time approval is asked for before the press. */
  #rememberRisk(write: Outgoing | undefined, passage: Passage | undefined): void {
    const key = passage?.terms.press?.byForm;
    if (key && write?.risk) dropOldest(this.#risks.set(key, write.risk), MAX_KEPT);
  }

  #repeatsFor({ dryRun, mayRepeat }: Pick<PassageTerms, 'dryRun' | 'mayRepeat'>): Repeats | undefined {
    return dryRun || mayRepeat || this.#mode.readOnly ? undefined : this.#repeats;
  }

  /** Ends the terms of the last action, or only those of `passage`. */
  async #expireTerms(tab: Tab, passage: Passage | undefined, deadline: Deadline): Promise<void> {
    const isMeant = (acting: Acting | undefined) => !passage || acting?.passage === passage;
    if (isMeant(this.#byTab.get(tab))) this.#byTab.delete(tab);
    if (!isMeant(this.#latest)) return;
    this.#latest = undefined;
    await this.#reseal(deadline);
  }

  get #sealTerms(): SealTerms | undefined {
    const { readOnly, dryRun, reads } = this.#mode;
    return readOnly || dryRun || this.#latest?.passage.terms.dryRun ? { reads } : undefined;
  }

  /** A message that gets out before the seal is in place is seen, and the reply says so. */
  async #reseal(deadline: Deadline): Promise<void> {
    if (this.#sealTerms || this.seal.terms) await deadline.within(SEAL_MS).allows(this.seal.set(this.#sealTerms));
  }
}

/** Runs `work` after `ms`, without keeping the process alive. */
function inBackground(ms: number, work: () => Promise<void>): void {
  const timer: number | { unref(): void } = setTimeout(() => unawaited(work()), ms);
  Object(timer).unref?.();
}
