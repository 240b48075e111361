// A run's status, from its evidence alone. What the model says about its own work is never read here.
import { EXIT, type Outcome, outcomeOf } from '../contracts/verdicts.ts';
import { proofsIn } from '../driver/proof.ts';
import { WENT_ON } from '../driver/session.ts';
import { newsIn, outcomesIn } from '../tools/reply.ts';
import type { Ending, Event, RunEvent } from './events.ts';
import { Fields, Miss } from './misses.ts';

/** How news tells of a write whose fate is not known. */
const LOST_WRITE = /^since the last reply, .*( got no answer| answered 5[02]4)/;

export class Ledger {
  /** Changes that no proof has followed. */
  #unproven: string[] = [];
  /** Writes that never reached the site, which nothing can prove. */
  readonly #mocked: string[] = [];
  #misses: Miss[] = [];
  /** The questions that the user has answered with no. */
  readonly #refused = new Set<string>();
  readonly #proofs = new Set<Outcome>();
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
    return [...this.#proofs].map((outcome) => {
      const seen = proofsIn(outcome).map(({ expected, actual }) => `${expected}: ${actual}`);
      return [outcome.summary, ...outcome.events, ...seen].join('; ');
    });
  }

  get doubts(): string[] {
    return [
      ...this.#misses.map(({ text }) => text),
      ...[...this.#refused].map((question) => `refused: ${question}`),
      ...this.#mocked.map((summary) => `mocked: ${summary}, and a rule took the request`),
      // A miss says more than the steps that led up to it.
      ...(this.#misses.length > 0 ? [] : this.#unproven.map((summary) => `unproven: ${summary}`)),
      ...(this.#blocked ? [`blocked: ${this.#blocked}`] : []),
    ];
  }

  get isInDoubt(): boolean {
    return this.#misses.some(({ lost }) => lost);
  }

  /** The status of a run whose model says that it is done. */
  judge(): Pick<Ending, 'status' | 'reason'> {
    if (this.isInDoubt) return { status: 'unknown', reason: 'an action may or may not have taken effect' };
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
    else if (event.type === 'news') this.#undo(event.undoing);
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
    this.#undo(newsIn(result)?.undoing ?? []);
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
      (outcome.mocked && effect === 'write' ? this.#mocked : this.#unproven).push(summary);
    }
    this.#fields.note(outcome);

    this.#misses = this.#misses.filter((miss) => !miss.isMadeGoodBy(outcome));
    if (verdict === 'unmet' || verdict === 'unknown')
      this.#misses.push(new Miss(outcome, { hasChanged: !!this.#lastChange, rejected: this.#fields.rejected }));
    if (proofsIn(outcome).length === 0) return;
    this.#unproven = [];
    this.#proofs.add(outcome);
  }

  /** Late news is the last verdict over again, as it should have been. Before any change, it is not about this run. */
  #undo(undoing: string[]): void {
    if (!this.#last || !this.#lastChange) return;
    for (const line of undoing.filter((each) => !each.startsWith(WENT_ON))) {
      const check = this.#last.checks.find(({ expected }) => line.includes(`expected ${expected}: `));
      const undone = check ? this.#last : this.#lastChange;
      this.#proofs.delete(undone);
      this.#misses.push(
        new Miss(
          check
            ? { ...undone, verdict: 'unmet', checks: [{ ...check, holds: false, actual: 'it no longer holds' }] }
            : { ...undone, verdict: LOST_WRITE.test(line) ? 'unknown' : 'unmet', effect: 'write', problems: [line] },
        ),
      );
    }
  }
}
