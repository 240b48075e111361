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
import type { PressKeys, Repeats, Unsettled } from './repeats.ts';
import { Seal } from './seal.ts';

/** What the user has set for the whole session. */
export interface Mode extends SealTerms {
  readOnly: boolean;
}

/** What the gate keeps apart for each caller of a session. */
interface Account {
  holds: Hold[];
  /** What no reply has told of yet. */
  refused: Withheld[];
}

interface Acting {
  passage: Passage;
  account: Account;
}

/** Where a person can use the browser too, what a page sends later than this after an action is theirs. */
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
      this.#account,
    );
  });
  readonly #repeats: Repeats;
  readonly #browser: BrowserPort;
  readonly #tracker: Tracker;
  readonly #caller: () => object;
  readonly #accounts = new WeakMap<object, Account>();
  #mode: Mode = { readOnly: false, reads: '(?!)' };
  /** The last action, and that of each tab. Its terms stay after the reply, since a page may write some seconds later. */
  #latest: Acting | undefined;
  readonly #byTab = new WeakMap<Tab, Acting>();
  /** Every caller's. */
  readonly #holds = new Set<Hold>();
  /** The writes of actions that were withheld, which a page may try again by itself. */
  readonly #withheld = new Map<string, WithheldFor>();
  /** By the key of a press: the risk that its request turned out to have, where that request could not be held. */
  readonly #risks = new Map<string, Risk>();
  /** By tab, its last write. Writes are decided, and leave, in the order in which the page sent them. */
  readonly #queues = new WeakMap<Tab, { decided: Promise<unknown>; gone: Promise<unknown> }>();

  /** `caller` stands for whoever's command is running. */
  constructor(browser: BrowserPort, tracker: Tracker, repeats: Repeats, caller: () => object) {
    this.#browser = browser;
    this.#tracker = tracker;
    this.#repeats = repeats;
    this.#caller = caller;
  }

  get isReadOnly(): boolean {
    return this.#mode.readOnly;
  }

  /** The caller's writes that wait for approval, and that their page still waits for. */
  get holds(): Hold[] {
    return this.#account.holds.filter((hold) => hold.isWanted);
  }

  /** While it does, the page answers no call. */
  get holdsNavigation(): boolean {
    return this.holds.some((hold) => hold.isNavigation);
  }

  async setMode(mode: Mode, deadline: Deadline): Promise<void> {
    if (mode.readOnly === this.#mode.readOnly && mode.reads === this.#mode.reads) return;
    this.#mode = mode;
    await this.#reseal(deadline);
  }

  /** What this very press has led to before. */
  historyOf(
    { byForm, byTyping }: PressKeys,
    terms: Pick<PassageTerms, 'dryRun' | 'mayRepeat'>,
  ): { knownRisk: Risk | undefined; repeats: Unsettled | undefined } {
    return { knownRisk: this.#risks.get(byForm), repeats: this.#repeatsFor(terms)?.find([byForm, ...byTyping]) };
  }

  /** From here on, writes pass on an action's terms. */
  async open(terms: PassageTerms, deadline: Deadline): Promise<Passage> {
    const passage = new Passage(terms, this.#repeatsFor(terms));
    this.#latest = { passage, account: this.#account };
    this.#byTab.set(terms.tab, this.#latest);
    // A page behind a dialog answers nothing.
    await this.#reseal(terms.tab.dialog ? deadline.within(0) : deadline);
    return passage;
  }

  /** The action has been watched for as long as it will be. Nobody can be asked about a later write, so none is held. */
  close(passage: Passage | undefined): void {
    if (!passage) return;
    passage.isWatched = false;
    passage.terms.tab.halt(undefined);
    if (!this.#browser.visible || this.holds.length > 0) return;
    inBackground(LINGER_MS, () => this.#lapse(passage.terms.tab, passage, new Deadline(0)));
  }

  /** What the caller's own script sends is not the last action's doing. A read-only session holds for it too. */
  admitScript(tab: Tab, deadline: Deadline): Promise<void> {
    return this.#lapse(tab, undefined, deadline);
  }

  /** Says whether any held write has been taken up again by its page. It then passes on the terms of the running action. */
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
  async withdraw(holds = this.#account.holds): Promise<void> {
    const held = holds.filter((hold) => this.#holds.has(hold));
    this.#drop(held);
    for (const { write } of held) this.#withholdAgain(write, write.repeats ? 'repeat' : 'approval');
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
    const refused = this.#account.refused.splice(0);
    for (const { write, why } of refused) if (why === 'dry-run' && isOwn(write)) this.#withholdAgain(write, why);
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
    const { passage, account = this.#account } = (isTabsOwn && this.#byTab.get(tab)) || this.#latest || {};
    const [write] = await Promise.all([outgoingRequest(paused, tab.network.entries.all, tab.network.isLoading), ahead]);
    const why = await this.#objectionTo(write, passage);
    if (!why) return true;

    const withholding = this.#tracker.withhold(paused, tab, why);
    const isWaiting = account.holds.some((hold) => hold.isWanted);
    if ((why === 'approval' || why === 'repeat') && (passage?.isWatched || isWaiting)) {
      this.#hold(new Hold(session, paused, write, withholding), account);
      if (passage?.isWatched) passage.terms.tab.halt(new SurefootError('refused', 'a write is held'));
    } else {
      unawaited(refuse(session, paused));
      if (why === 'approval') this.#rememberRisk(write, passage);
      this.#noteRefusal({ write, why, from: tab.navigation.url }, account);
    }
    return false;
  }

  async #objectionTo(write: Outgoing, passage: Passage | undefined): Promise<WithheldFor | undefined> {
    if (isNamedRead(write, this.#mode.reads)) return undefined;
    if (this.#mode.readOnly) return 'read-only';
    if (!passage) return undefined;
    if (passage.terms.dryRun) return 'dry-run';
    const earlier = this.#withheld.get(signatureOf(write));
    const isRetry = !passage.isWatched || (earlier === 'dry-run' && passage.terms.purpose === 'browse');
    if (earlier && isRetry) return earlier;
    if (!(await passage.admits(write))) return write.repeats ? 'repeat' : 'approval';
    this.#withheld.delete(signatureOf(write));
    return undefined;
  }

  get #account(): Account {
    const account = this.#accounts.get(this.#caller()) ?? { holds: [], refused: [] };
    this.#accounts.set(this.#caller(), account);
    account.holds = account.holds.filter((hold) => this.#holds.has(hold));
    return account;
  }

  #hold(hold: Hold, account: Account): void {
    this.#holds.add(hold);
    account.holds.push(hold);
    inBackground(TICKET_LIFE_MS, () => this.withdraw([hold]));
  }

  #drop(holds: Hold[]): void {
    for (const hold of holds) this.#holds.delete(hold);
  }

  #noteRefusal(refusal: Withheld, { refused }: Account): void {
    if (refused.length < MAX_KEPT) refused.push(refusal);
  }

  #withholdAgain(write: Outgoing, why: WithheldFor): void {
    dropOldest(this.#withheld.set(signatureOf(write), why), MAX_KEPT);
  }

  /** The next time, the question comes before the press. */
  #rememberRisk(write: Outgoing | undefined, passage: Passage | undefined): void {
    const key = passage?.terms.press?.byForm;
    if (key && write?.risk) dropOldest(this.#risks.set(key, write.risk), MAX_KEPT);
  }

  #repeatsFor({ dryRun, mayRepeat }: Pick<PassageTerms, 'dryRun' | 'mayRepeat'>): Repeats | undefined {
    return dryRun || mayRepeat || this.#mode.readOnly ? undefined : this.#repeats;
  }

  /** Ends the terms of the last action, or only those of `passage`. */
  async #lapse(tab: Tab, passage: Passage | undefined, deadline: Deadline): Promise<void> {
    const isMeant = (acting: Acting | undefined) => !passage || acting?.passage === passage;
    if (isMeant(this.#byTab.get(tab))) this.#byTab.delete(tab);
    if (!isMeant(this.#latest)) return;
    this.#latest = undefined;
    await this.#reseal(deadline);
  }

  get #sealTerms(): SealTerms | undefined {
    return this.#mode.readOnly || this.#latest?.passage.terms.dryRun ? { reads: this.#mode.reads } : undefined;
  }

  /** A message that gets out before the seal is in place is seen, and the reply says so. */
  async #reseal(deadline: Deadline): Promise<void> {
    if (this.#sealTerms || this.seal.terms) await deadline.within(SEAL_MS).allows(this.seal.set(this.#sealTerms));
  }
}

/** Its timer keeps no program from ending. */
function inBackground(ms: number, work: () => Promise<void>): void {
  const timer: number | { unref(): void } = setTimeout(() => unawaited(work()), ms);
  Object(timer).unref?.();
}
