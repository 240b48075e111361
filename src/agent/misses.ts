// Decides when a later action has put right one that failed.
import { factsOfKind, hasFact } from '../contracts/facts.ts';
import type { Outcome } from '../contracts/verdicts.ts';
import { occursIn } from '../driver/requests/matching.ts';
import { hasUncertainWrite, isProven, isSignInRefusal, isStored, proofsIn } from '../driver/verdict/outcomes.ts';
import { isSameValue } from '../values/same-value.ts';

/** A shorter value is in too many texts by chance. */
const MIN_TELLING_CHARS = 3;

/** What the fields were given, and which of it the page has called invalid. */
export class Fields {
  readonly #given = new Map<string, { value: string | undefined; isInvalid: boolean }>();

  note({ subject, checks, facts }: Outcome): void {
    const readBack = checks.find((check) => check.readBack);
    if (subject && readBack) this.#given.set(subject, { value: readBack.value, isInvalid: false });
    for (const { field } of factsOfKind(facts, 'invalid', 'marked-invalid')) {
      const given = this.#given.get(field);
      if (given) given.isInvalid = true;
    }
  }

  get typed(): string[] {
    return [...this.#given.values()].flatMap(({ value = '' }) => (value.length >= MIN_TELLING_CHARS ? value : []));
  }

  get rejected(): string[] {
    return [...this.#given.values()].flatMap(({ value, isInvalid }) => (isInvalid && value !== undefined ? value : []));
  }
}

/** An `unmet` or an `unknown`. */
export class Miss {
  readonly text: string;
  /** It may or may not have taken effect. */
  readonly lost: boolean;
  readonly asksToSignIn: boolean;
  readonly outcome: Outcome;
  readonly #typed: string[];
  /** It was only a navigation to the wrong page, so any later action that works resolves it. */
  readonly #isWrongTurn: boolean;
  /** The expectations that must yet be seen to hold. */
  #owed: string[];
  #hasLoaded = false;
  #wasShown = false;

  /** An expectation of a `rejected` value is dropped, since the page has called that value invalid. */
  constructor(outcome: Outcome, { hasChanged = true, rejected = [] as string[], typed = [] as string[] } = {}) {
    const { verdict, summary, checks, problems, effect, facts } = outcome;
    const failed = checks.filter(({ holds }) => !holds);
    const said = [summary, ...problems, ...failed.map(({ expected, actual }) => `expected ${expected}: ${actual}`)];
    this.text = `${verdict}: ${said.join('; ')}`;
    this.lost = verdict === 'unknown' || hasUncertainWrite(outcome);
    this.asksToSignIn = facts.some(isSignInRefusal);
    this.outcome = outcome;
    // Where the server has changed a value, the others that were typed show all the same.
    const altered = factsOfKind(facts, 'altered').map((fact) => fact.typed);
    this.#typed = altered.length > 0 ? altered : typed;
    // What showed beside a lost write proves nothing, so all that was expected of it must be seen again.
    this.#owed = (this.lost ? checks : failed)
      .filter(({ readBack, value }) => !readBack && !rejected.some((each) => each === value))
      .map(({ expected }) => expected);
    this.#isWrongTurn = effect === 'navigation' && (!hasChanged || this.#owed.length === 0);
  }

  /** Whether a fresh load has shown a value that was typed for it. */
  get wasShown(): boolean {
    return this.#wasShown;
  }

  /** Call it with each later outcome in order, until it returns true. */
  isResolvedBy(later: Outcome): boolean {
    const { verdict, action = '', subject, effect, checks, mocked } = later;
    const worked = !mocked && (verdict === 'verified' || verdict === 'changed');
    if (this.#isWrongTurn) return worked;

    this.#hasLoaded ||= action === 'open' || action === 'reload';
    // A second write proves only itself, and the record may now be there twice.
    if (!worked || (this.lost && effect === 'write' && !this.#hasLoaded)) return false;
    const showsTyped = proofsIn(later).some(({ value = '' }) =>
      this.#typed.some((typed) => occursIn(value, typed) || isSameValue(typed, value)),
    );
    this.#wasShown ||= this.#hasLoaded && showsTyped;
    if (this.#owed.length > 0) {
      // `verified` covers every check, since a second look may have proven a write that the page does not show.
      const held = verdict === 'verified' ? checks.map(({ expected }) => expected) : [];
      this.#owed = this.#owed.filter((expected) => !held.includes(expected));
      return this.#owed.length === 0;
    }
    const missed = this.outcome;
    const isRepeat =
      (missed.effect !== 'write' || effect === 'write') &&
      subject === missed.subject &&
      (action === missed.action || effect === 'field');
    // The server that changed a value once may do so again, with the same answer.
    if (hasFact(missed.facts, 'altered')) return showsTyped || (isRepeat && isStored(later));
    if (!this.lost) return isRepeat;
    // After a server's error, or a lost write of typed values, only proof of that same write will do.
    const needsItsOwn = missed.effect === 'write' && (missed.verdict !== 'unknown' || this.#typed.length > 0);
    return needsItsOwn ? showsTyped || (isRepeat && isProven(later)) : isProven(later);
  }
}
