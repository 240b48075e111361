// One action's passage through the write gate: the terms on which its writes may go, and which of them went.
import type { Verdict } from '../../contracts/verdicts.ts';
import type { WriteProof } from '../proof/prover.ts';
import { isInDoubt } from '../proof/submission.ts';
import { isTyped } from '../requests/entries.ts';
import { fateOf, isMessage, type Request } from '../requests/request.ts';
import type { Purpose } from '../requests/writes.ts';
import type { Tab } from '../tab/tab.ts';
import { isRequestOf, type Outgoing } from './outgoing.ts';
import { keysOfRequest, type PressKeys, type Repeats, type UncertainWrite } from './repeats.ts';

export interface PassageTerms {
  tab: Tab;
  purpose: Purpose;
  dryRun?: boolean | undefined;
  mayRepeat?: boolean | undefined;
  /** The keys of the press, if the action is one. */
  press: PressKeys | undefined;
  /** Whether a risky or repeated write may go without asking for approval. */
  permits(write: Outgoing): boolean;
}

export class Passage {
  readonly terms: PassageTerms;
  /** Whether its action still waits for the page, so that a write can be held and asked about. */
  isWatched = true;
  /** Undefined if repeats are not checked for this action. */
  readonly #repeats: Repeats | undefined;
  readonly #sent: { write: Pick<Outgoing, 'method' | 'url'>; note: UncertainWrite }[] = [];
  #isOver = false;

  constructor(terms: PassageTerms, repeats: Repeats | undefined) {
    this.terms = terms;
    this.#repeats = repeats;
  }

  /** A socket's messages cannot be paused, so the press is noted beforehand instead. */
  beforeInput(): void {
    if (this.terms.purpose === 'save' && this.terms.tab.network.hasSocket)
      this.#notePress({ method: 'SEND', url: this.terms.tab.navigation.url });
  }

  /** Returns whether the write may go, and notes it if so. Sets `write.repeats` if it repeats an earlier one. */
  async admits(write: Outgoing): Promise<boolean> {
    const keys = this.#repeats && !this.#isOver && !write.isIncidental ? await keysOfRequest(write) : [];
    // A page may try its own request again.
    const isOwn = this.#sent.some(({ note }) => note.keys.some((key) => keys.includes(key)));
    write.repeats = isOwn ? undefined : this.#repeats?.find(keys);
    if ((write.risk || write.repeats) && !this.terms.permits(write)) return false;
    if (write.repeats) this.#repeats?.forget(write.repeats);
    if (keys.length > 0 && !this.#isOver) this.#note(write, [...keys, ...this.#pressKeys(false)]);
    return true;
  }

  /** Forgets the writes whose fate is known, now that the action has its verdict. */
  conclude(verdict: Verdict, writes: Request[], proven?: WriteProof): void {
    this.#isOver = true;
    const uncertain = writes.filter((write) => this.#isUncertain(write, verdict, proven));
    const unnoted = uncertain.find(({ exchange }) => !this.#sent.some(({ write }) => isRequestOf(exchange, write)));
    for (const { note } of this.#sent) this.#repeats?.forget(note);
    for (const { write, note } of this.#sent.splice(0)) {
      const request = uncertain.find(({ exchange }) => isRequestOf(exchange, write));
      const kept = request && this.#repeats?.note(write, note.keys);
      if (kept && fateOf(request) === 'open') this.#repeats?.awaitAnswer(kept, request, wentWell(verdict));
    }
    if (unnoted) this.#notePress(unnoted.exchange);
  }

  #isUncertain(write: Request, verdict: Verdict, proven: WriteProof | undefined): boolean {
    if (proven?.submission.signsIn || proven?.objection?.kind === 'refusal') return false;
    if (write.exchange.rule && write.exchange.rule.did !== 'modified') return false;
    // Many protocols answer no message.
    if (isMessage(write) && (wentWell(verdict) || this.terms.purpose === 'edit')) return false;
    if (isInDoubt(write)) return proven?.proof !== 'stored';
    if (fateOf(write) === 'failed' || wentWell(verdict)) return false;
    // The server accepted it, but the verdict did not say so. If nothing was typed, as with Next or Add, a repeat may
    // be intended.
    return verdict === 'unknown' || (proven?.submission.entries.some(isTyped) ?? false);
  }

  #pressKeys(byTyping: boolean): string[] {
    const { press } = this.terms;
    return press ? [press.byForm, ...(byTyping ? press.byTyping : [])] : [];
  }

  /** For a write that has no keys of its own, such as a message on a socket. */
  #notePress(write: Pick<Outgoing, 'method' | 'url'>): void {
    this.#note(write, this.#pressKeys(true));
  }

  #note(write: Pick<Outgoing, 'method' | 'url'>, keys: string[]): void {
    const note = this.#repeats?.note(write, keys);
    if (note) this.#sent.push({ write, note });
  }
}

const wentWell = (verdict: Verdict) => verdict !== 'unknown' && verdict !== 'unmet';
