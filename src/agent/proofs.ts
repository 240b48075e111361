// How far a run's writes are proven.
import type { Outcome, Proof } from '../contracts/verdicts.ts';

const WEAKEST_FIRST: Proof[] = ['none', 'accepted', 'stored'];

export class Proofs {
  readonly #writes = new Map<Outcome, Proof>();

  /** Missing if the run has not written. */
  get weakest(): Proof | undefined {
    const all = new Set(this.#writes.values());
    return WEAKEST_FIRST.find((proof) => all.has(proof));
  }

  note(outcome: Outcome): void {
    const { proof, mocked, verdict, effect } = outcome;
    const mayHaveWritten = verdict === 'unknown' && effect !== 'navigation';
    // A rule's answer is not the server's.
    if (proof) this.#writes.set(outcome, mocked ? 'none' : proof);
    else if (mayHaveWritten) this.#writes.set(outcome, 'none');
  }

  /** Later news has spoken against it. `anew` is the outcome as it should have been. */
  takeBack(outcome: Outcome, anew: Outcome): void {
    if (this.#writes.delete(outcome) || anew.proof) this.#writes.set(anew, 'none');
  }

  /** It went wrong, and `later` has put it right. `wasShown`: in a fresh load, with a value that was typed. */
  makeGood(outcome: Outcome, later: Outcome, wasShown: boolean): void {
    if (!this.#writes.has(outcome)) return;
    if (later.proof) this.#writes.delete(outcome);
    else if (wasShown) this.#writes.set(outcome, 'stored');
  }
}
