// A run's status, from its evidence alone. What the model says about its own work is never read here.

import { lineOf } from '../contracts/fact-lines.ts';
import type { Fact } from '../contracts/facts.ts';
import { EXIT, type Outcome, outcomeOf, type Proof } from '../contracts/verdicts.ts';
import { isProven, proofsIn } from '../driver/verdict/outcomes.ts';
import { newsIn, outcomesIn, undoingIn } from '../tools/reply.ts';
import type { Event, RunEnding, RunEvent } from './events.ts';
import { Fields, Miss } from './misses.ts';

export class Ledger {
  /** Changes that no proof has followed. */
  #unproven: Outcome[] = [];
  /** Writes that never reached the site, which nothing can prove. */
  readonly #mocked: Outcome[] = [];
  #misses: Miss[] = [];
  /** The questions that the user has answered with no. */
  readonly #refused = new Set<string>();
  readonly #proven = new Set<Outcome>();
  readonly #proofs = new Proofs();
  /** The last action, if it was not sent. */
  #blocked: string | undefined;
  #last: Outcome | undefined;
  #lastChange: Outcome | undefined;
  readonly #fields = new Fields();
  /** The calls that may change something and have not answered, each with its tool. */
  readonly #underWay = new Map<string, string>();

  /** The ledger of a chat's last run, and of the unfinished ones right before it. */
  static of(events: RunEvent[]): Ledger {
    const ledger = new Ledger();
    const from = events.findLastIndex((event) => event.type === 'end' && !event.unfinished) + 1;
    for (const event of events.slice(from)) ledger.#enter(event);
    return ledger;
  }

  get evidence(): string[] {
    return [...this.#proven].map((outcome) => {
      const seen = proofsIn(outcome).map(({ expected, actual }) => `${expected}: ${actual}`);
      return [outcome.summary, ...outcome.events, ...seen].join('; ');
    });
  }

  /** The proof of the run's least proven write. */
  get proof(): Proof | undefined {
    return this.#proofs.weakest;
  }

  get doubts(): string[] {
    return [...this.#doubtsWith(this.#unproven), ...(this.#blocked ? [`blocked: ${this.#blocked}`] : [])];
  }

  /**
   * The doubts to show the model. They leave out a blocked action, which its last result told it of, and filled fields,
   * which cannot be proven until their form is sent.
   */
  get openDoubts(): string[] {
    return this.#doubtsWith(this.#unproven.filter(({ effect }) => effect !== 'field'));
  }

  #doubtsWith(unproven: Outcome[]): string[] {
    return [
      ...this.#misses.map(({ text }) => text),
      ...[...this.#refused].map((question) => `refused: ${question}`),
      ...this.#mocked.map(({ summary }) => `mocked: ${summary}, and a rule took the request`),
      // When an action has failed, the unproven steps before it would only be noise.
      ...(this.#misses.length > 0 ? [] : unproven.map(({ summary }) => `unproven: ${summary}`)),
    ];
  }

  /** The actions that failed or are in doubt, and were not put right. */
  get missed(): Outcome[] {
    return this.#misses.map(({ outcome }) => outcome);
  }

  get isInDoubt(): boolean {
    return this.#misses.some(({ lost }) => lost);
  }

  /** The status of a run whose model says that it is done. */
  judge(): Pick<RunEnding, 'status' | 'reason'> {
    if (this.isInDoubt) return { status: 'unknown', reason: 'an action may or may not have taken effect' };
    if (this.#misses.some(({ asksToSignIn }) => asksToSignIn))
      return { status: 'needs-user', reason: 'the site refused a write, and asks to sign in' };
    if (this.#misses.length > 0) return { status: 'failed', reason: 'an action did not do what was expected' };
    if (this.#refused.size > 0) return { status: 'failed', reason: 'you did not approve a part of the task' };
    if (this.#blocked) return { status: 'failed', reason: 'the last action was never sent' };
    if (this.#unproven.length + this.#mocked.length > 0)
      return { status: 'unverified', reason: 'changes were made, and no expectation proves them' };
    return this.#lastChange
      ? { status: 'verified', reason: 'an expectation came true after every change' }
      : { status: 'answered', reason: "nothing was changed, and the answer is the model's own" };
  }

  #enter(event: RunEvent): void {
    if (event.type === 'call' && event.acts) this.#underWay.set(event.call.id, event.call.tool);
    else if (event.type === 'result') this.#answer(event);
    else if (event.type === 'news') this.#undo(event.facts);
    else if (event.type === 'approval') this.#refused[event.approved ? 'delete' : 'add'](event.question.join(', '));
    else if (event.type === 'start') {
      for (const tool of this.#underWay.values())
        this.#weigh(outcomeOf('unknown', `a call of ${tool} was cut off with its run`));
      this.#underWay.clear();
    }
  }

  #answer({ call, result }: Event<'result'>): void {
    const acts = this.#underWay.delete(call.id);
    const outcomes = outcomesIn(result);
    this.#undo(newsIn(result)?.facts);
    for (const outcome of outcomes) this.#weigh(outcome);
    // The refusal says it already.
    if (result.data.declined) this.#blocked = undefined;
    if (outcomes.length > 0 || !acts) return;

    if (call.tool === 'page_act' || result.exit === EXIT.usage) this.#blocked ??= `a call of ${call.tool} was not run`;
    else if (result.data.mayHaveWritten !== false) this.#weigh(outcomeOf('changed', `called ${call.tool}`));
  }

  #weigh(outcome: Outcome): void {
    const { verdict, summary, effect } = outcome;
    this.#blocked = verdict === 'blocked' ? summary : undefined;
    if (verdict === 'blocked') return;

    this.#last = outcome;
    if (effect !== 'navigation') {
      this.#lastChange = outcome;
      (outcome.mocked && effect === 'write' ? this.#mocked : this.#unproven).push(outcome);
    }
    this.#fields.note(outcome);
    this.#proofs.note(outcome);

    const madeGood = this.#misses.filter((miss) => miss.isResolvedBy(outcome));
    for (const miss of madeGood) this.#proofs.resolve(miss.outcome, outcome, miss.wasShown);
    this.#misses = this.#misses.filter((miss) => !madeGood.includes(miss));
    const { rejected, typed } = this.#fields;
    if (verdict === 'unmet' || verdict === 'unknown')
      this.#misses.push(new Miss(outcome, { hasChanged: !!this.#lastChange, rejected, typed }));
    if (!isProven(outcome)) return;
    this.#unproven = [];
    this.#proven.add(outcome);
  }

  /**
   * Corrects the last verdict when a rollback is seen later. News that comes before any change is about an earlier run.
   */
  #undo(news: Fact[] | undefined): void {
    if (!this.#last || !this.#lastChange) return;
    for (const fact of undoingIn(news)) {
      const check = this.#last.checks.find(
        ({ expected }) => fact.kind === 'no-longer-holds' && fact.expected === expected,
      );
      const undone = check ? this.#last : this.#lastChange;
      const isLost = fact.kind === 'request' && fact.fate === 'lost';
      const anew: Outcome = check
        ? { ...undone, verdict: 'unmet', checks: [{ ...check, holds: false, actual: 'it no longer holds' }] }
        : {
            ...undone,
            verdict: isLost ? 'unknown' : 'unmet',
            effect: 'write',
            proof: 'none',
            facts: [fact],
            problems: [lineOf(fact)],
          };
      this.#proven.delete(undone);
      this.#proofs.takeBack(undone, anew);
      this.#misses.push(new Miss(anew, { typed: this.#fields.typed }));
    }
  }
}

const WEAKEST_FIRST: Proof[] = ['none', 'accepted', 'stored'];

class Proofs {
  readonly #writes = new Map<Outcome, Proof>();

  /** Missing if the run has not written. */
  get weakest(): Proof | undefined {
    const all = new Set(this.#writes.values());
    return WEAKEST_FIRST.find((proof) => all.has(proof));
  }

  note(outcome: Outcome): void {
    const { proof, mocked, verdict, effect } = outcome;
    const mayHaveWritten = verdict === 'unknown' && effect !== 'navigation';
    // An answer from an `intercept` rule proves nothing about the server.
    if (proof) this.#writes.set(outcome, mocked ? 'none' : proof);
    else if (mayHaveWritten) this.#writes.set(outcome, 'none');
  }

  /** A rollback was seen later. `anew` is the corrected outcome. */
  takeBack(outcome: Outcome, anew: Outcome): void {
    if (this.#writes.delete(outcome) || anew.proof) this.#writes.set(anew, 'none');
  }

  /**
   * The failed `outcome` was put right by `later`. `wasShown` says that a fresh load showed one of its typed values.
   */
  resolve(outcome: Outcome, later: Outcome, wasShown: boolean): void {
    if (!this.#writes.has(outcome)) return;
    if (later.proof) this.#writes.delete(outcome);
    else if (wasShown) this.#writes.set(outcome, 'stored');
  }
}
