import type { Check } from '../../contracts/verdicts.ts';
import type { Expectation, Reading } from '../expectations/kind.ts';
import type { Page } from '../tab/page.ts';

/** One expectation, followed from the baseline to the verdict. */
export class Goal {
  readonly expectation: Expectation;
  /** Missing if a dialog held the page when the action began. */
  #before: Reading | undefined;
  #now: Reading | undefined;
  #wasFalse = false;
  #becameTrue = false;
  #discredited: string | undefined;

  constructor(expectation: Expectation) {
    this.expectation = expectation;
  }

  async takeBaseline(page: Page): Promise<void> {
    this.#before = await this.expectation.read(page);
    this.#wasFalse = !this.#before.holds && !this.#before.unsure;
  }

  /** `presumeNew`: there is no baseline to compare with, as in a new document. */
  async update(page: Page, presumeNew: boolean): Promise<void> {
    const now = await this.expectation.read(page, this.#before);
    this.#now = now;
    if (now.unsure) return;
    if (!now.holds) this.#wasFalse = true;
    else if (this.#wasFalse || now.anew || (presumeNew && now.anew !== undefined)) this.#becameTrue = true;
  }

  /** Called if the page changed. That counts as achieving a goal that has no baseline and cannot tell what is new. */
  creditChange(): void {
    if (this.holds && !this.#before && this.#now?.anew === undefined) this.#becameTrue = true;
  }

  /** What made it true is no evidence after all. */
  discredit(why: string): void {
    this.#becameTrue = false;
    this.#discredited = why;
  }

  get heldBefore(): boolean {
    return this.#before?.holds === true;
  }

  get holds(): boolean {
    return this.#now?.holds === true;
  }

  get achieved(): boolean {
    return this.holds && this.#becameTrue;
  }

  /** Whether a part of the page that was not read, now or at the baseline, keeps it from being judged. */
  get unsure(): boolean {
    return this.#now?.unsure === true || (this.holds && !this.#becameTrue && this.#before?.unsure === true);
  }

  get unreadable(): boolean {
    return this.#now?.unreadable === true;
  }

  get rolledBack(): boolean {
    return !this.holds && !this.unsure && this.#becameTrue;
  }

  /** Whether it should still hold at the next command. */
  get lasting(): boolean {
    return this.holds && !this.#now?.passing;
  }

  /** The expectation, bound to this action's baseline. */
  get recheckable(): Expectation {
    return { expected: this.expectation.expected, read: (page) => this.expectation.read(page, this.#before) };
  }

  get check(): Check {
    const actual = this.#now?.actual ?? 'not seen';
    const history = this.rolledBack
      ? ', after it had held for a moment'
      : this.holds && !this.#becameTrue
        ? this.unsure
          ? ', but the page was not read whole before the action'
          : ', as before the action'
        : this.holds && this.#before?.holds
          ? ', anew'
          : '';
    const { expected, kind, value } = this.expectation;
    return {
      expected,
      actual: actual + (this.#discredited ? `, ${this.#discredited}` : history),
      holds: this.holds,
      kind,
      value,
      achieved: this.achieved,
    };
  }
}
