// The time from one of a person's inputs to the next. It is settled and proven as an action is, but the person does not
// wait for that, so its requests are set aside when they go on.
import { Deadline } from '../../contracts/deadline.ts';
import { orNothing } from '../../contracts/errors.ts';
import type { Input } from '../../contracts/interactions.ts';
import { effectOfPress } from '../pipeline/effect.ts';
import { Claims, merge } from '../proof/claims.ts';
import { updateEntries } from '../proof/outcome.ts';
import type { Prover, WriteProof } from '../proof/prover.ts';
import { Submission } from '../proof/submission.ts';
import { traceOf } from '../proof/trace.ts';
import type { WriteCase } from '../proof/write-case.ts';
import type { Entry } from '../requests/entries.ts';
import { fateOf, type Request } from '../requests/request.ts';
import type { Purpose } from '../requests/writes.ts';
import { Recording, type Unfinished } from '../settle/recording.ts';
import { settle } from '../settle/settle.ts';
import type { Page } from '../tab/page.ts';
import type { Tab } from '../tab/tab.ts';
import type { World } from '../tab/world.ts';
import type { Aftermath } from './interaction.ts';
import { propose } from './proposal.ts';

const SETTLE_MS = 60_000;
const RESULT_MS = 15_000;
const PROVE_MS = 15_000;
/** Settling walks the page, which between two keys would make the typing lag. */
const TYPING_PAUSE_MS = 400;

export interface Cause {
  tab: Tab;
  purpose: Purpose;
  /** For the answer to a dialog, these are of the input that raised it. */
  input?: Input | undefined;
  world?: World | undefined;
}

export interface Observer {
  page(deadline: Deadline): Page;
  prover: Prover;
  /** Aborted when nothing more may be waited for. */
  signal: AbortSignal;
  /** Every text that has been entered so far. */
  sought(): string[];
  /** Has the watchers report the values that the page has set. */
  readValues(deadline: Deadline): Promise<void>;
}

export class Stretch extends Recording {
  /** What it put into its field. */
  entry: Entry | undefined;
  isSettled = false;
  enteredAt = performance.now();
  readonly #input: Input | undefined;
  readonly #entries: Entry[];
  readonly #goneOn = new AbortController();
  #requests: Request[] | undefined;
  /** Where its write had led by the time that the person went on. */
  #ledTo: string | undefined;

  constructor({ tab, purpose, input, world }: Cause) {
    super(tab, purpose, world);
    this.#input = input;
    this.#entries = tab.network.entries.all;
    tab.network.begin(purpose);
  }

  override get requests(): Request[] {
    return this.#requests ?? super.requests;
  }

  /** Whether its write or its navigation is still on its way. */
  get isBusy(): boolean {
    return !this.isSettled && (this.writes('open').length > 0 || this.tab.navigation.destination !== undefined);
  }

  /** From here on, what the tab sends is another input's doing. */
  cut(): void {
    if (this.#requests) return;
    this.#requests = this.requests;
    if (!this.isBusy && !this.isSettled) this.#ledTo = this.tab.navigation.url;
    if (!this.hasWritten) this.#goneOn.abort();
  }

  async observe(observer: Observer): Promise<Aftermath> {
    const signal = AbortSignal.any([observer.signal, this.#goneOn.signal]);
    const pageFor = (ms: number) => observer.page(new Deadline(ms, signal));
    const hasPaused = async () => performance.now() - this.enteredAt > TYPING_PAUSE_MS;
    if (this.#input?.kind === 'edit') await new Deadline(SETTLE_MS, signal).poll(hasPaused, TYPING_PAUSE_MS / 4);
    const isInvalid = await this.#settle(pageFor);
    this.isSettled = true;
    const page = pageFor(PROVE_MS);
    await observer.readValues(page.deadline);

    const claims = new Claims([...new Set([...this.#entries, this.entry ?? []].flat())], []);
    const { before, facts: element } = this.#input ?? {};
    claims.before = before && merge(before.query, [before.display]);
    const isOnlyLooking = /^(browse|search)$/.test(this.purpose);
    const proposing = { page, recording: this, claims, sought: observer.sought() };
    if (!this.hasWritten) {
      const effect = isOnlyLooking ? 'navigation' : effectOfPress(page, this, element);
      const proposal = this.purpose === 'edit' ? undefined : await propose(proposing).catch(orNothing);
      return { effect, wasRefused: isInvalid, ...(proposal && { proposal }) };
    }

    const ledTo = this.#ledTo ?? (page.tabs.isEmpty ? this.tab : page.tab).navigation.url;
    const isInView = this.purpose !== 'edit' && !page.tabs.isEmpty && page.tab.navigation.url === ledTo;
    const proposal = isInView ? await propose(proposing).catch(orNothing) : undefined;
    const demands = { thorough: this.purpose !== 'edit' && !claims.before?.asksForPassword };
    const writeCase: WriteCase = { page, recording: this, claims, element, entry: this.entry, demands, hasClaim: true };
    const seen = page.tabs.isEmpty ? undefined : await observer.prover.prove(writeCase).catch(orNothing);
    const proven = seen ?? byAnswerAlone(writeCase);
    updateEntries(this, proven);
    const trace = traceOf(writeCase, proven);
    // Where the page could not be seen, each row has to be found stored.
    const needsStored = !proposal?.text && (proven.proof === 'stored' || (!proposal && this.purpose !== 'edit'));
    return {
      effect: 'write',
      write: trace && { ...trace, ledTo },
      wasRefused: proven.objection?.kind === 'refusal' || proven.submission.writes.some(hasFailed),
      signsIn: proven.submission.signsIn && claims.before?.asksForPassword === true,
      proposal: { ...proposal, ...(needsStored && trace && { stored: true }) },
    };
  }

  /** Says whether the browser refused to submit a form. A dialog holds the page for as long as the person takes. */
  async #settle(pageFor: (ms: number) => Page): Promise<boolean> {
    for (;;) {
      const page = pageFor(SETTLE_MS);
      let unfinished = await settleIfOpen(page, this);
      // With no expectation to wait for, the page that shows a write's result has to be waited for itself.
      const patience = page.deadline.within(RESULT_MS);
      while (this.hasWritten && !this.#requests && !patience.passed && isLoading(unfinished))
        unfinished = await settleIfOpen(page, this);
      if (!this.tab.dialog || page.deadline.passed) return unfinished?.refused === true;
      await page.deadline.poll(async () => !this.tab.dialog || this.tab.closed);
      if (this.tab.closed) return false;
    }
  }
}

const hasFailed = (write: Request) => fateOf(write) === 'failed';

const isLoading = (unfinished: Unfinished | undefined) =>
  unfinished?.requesting || unfinished?.all.some((fact) => fact.kind === 'pending' && fact.work === 'document');

/** A popup that closes itself leaves its opener to settle. */
async function settleIfOpen(page: Page, recording: Recording) {
  const wait = async () =>
    page.tabs.isEmpty ? undefined : settle(page, recording, { goals: [], hasClaim: true }).catch(orNothing);
  const tab = page.tabs.all.at(-1);
  return (await wait()) ?? (tab?.closed ? wait() : undefined);
}

function byAnswerAlone(writeCase: WriteCase): WriteProof {
  const submission = new Submission(writeCase);
  const proof = submission.writes.every((write) => fateOf(write) === 'done') ? 'accepted' : 'none';
  return { proof, wasInDoubt: submission.inDoubt, facts: [], now: undefined, submission };
}
