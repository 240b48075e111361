// What makes good an action that went wrong.
import type { Outcome } from '../contracts/verdicts.ts';
import { proofsIn } from '../driver/proof.ts';

/** What the fields were given, and which of it the page has called invalid. */
export class Fields {
  readonly #given = new Map<string, { value: string; isInvalid: boolean }>();

  note({ subject, checks, changes, problems }: Outcome): void {
    const readBack = checks.find((check) => check.readBack);
    if (subject && readBack) this.#given.set(subject, { value: readBack.expected, isInvalid: false });
    const complaints = [...changes, ...problems].filter((line) => / invalid\b[^"]*$| is invalid: /.test(line));
    for (const [name, field] of this.#given) field.isInvalid ||= complaints.some((line) => line.includes(name));
  }

  /** Each is quoted, as in an expectation. */
  get rejected(): string[] {
    return [...this.#given.values()].filter(({ isInvalid }) => isInvalid).map(({ value }) => value);
  }
}

/** An `unmet` or an `unknown`. */
export class Miss {
  readonly text: string;
  /** It may or may not have taken effect. */
  readonly lost: boolean;
  readonly #outcome: Outcome;
  /** It says nothing about a change, and going on is enough. */
  readonly #isWrongTurn: boolean;
  /** The expectations that must yet be seen to hold. */
  #owed: string[];
  #hasLoaded = false;

  /** Nobody owes a record that shows a `rejected` value. */
  constructor(outcome: Outcome, { hasChanged = true, rejected = [] as string[] } = {}) {
    const { verdict, summary, checks, problems, effect } = outcome;
    const failed = checks.filter(({ holds }) => !holds);
    const said = [summary, ...problems, ...failed.map(({ expected, actual }) => `expected ${expected}: ${actual}`)];
    this.text = `${verdict}: ${said.join('; ')}`;
    this.lost = verdict === 'unknown';
    this.#outcome = outcome;
    // What showed beside a lost write proves nothing, so all that was expected of it must be seen again.
    this.#owed = (this.lost ? checks : failed)
      .filter(({ readBack, expected }) => !readBack && !rejected.some((value) => expected.endsWith(value)))
      .map(({ expected }) => expected);
    this.#isWrongTurn = effect === 'navigation' && (!hasChanged || this.#owed.length === 0);
  }

  /** Is given each later outcome in turn, until it says yes. */
  isMadeGoodBy(later: Outcome): boolean {
    const { verdict, action = '', subject, effect, checks, mocked } = later;
    const worked = !mocked && (verdict === 'verified' || verdict === 'changed');
    if (this.#isWrongTurn) return worked;

    this.#hasLoaded ||= action === 'open' || action === 'reload';
    // A second write proves only itself, and the record may now be there twice.
    if (!worked || (this.lost && effect === 'write' && !this.#hasLoaded)) return false;
    if (this.#owed.length > 0) {
      const held = verdict === 'verified' ? checks.map(({ expected }) => expected) : [];
      this.#owed = this.#owed.filter((expected) => !held.includes(expected));
      return this.#owed.length === 0;
    }
    if (this.lost) return proofsIn(later).length > 0;
    const missed = this.#outcome;
    if (missed.effect === 'write' && effect !== 'write') return false;
    return subject === missed.subject && (action === missed.action || effect === 'field');
  }
}
