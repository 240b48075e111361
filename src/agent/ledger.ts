// A run's status, from its evidence alone. What the model says about its own work is never read here.
import type { Check, Outcome } from '../contracts/verdicts.ts';
import { WENT_ON } from '../driver/session.ts';
import type { Ending, RunEvent, Status } from './events.ts';

/** An `unmet` or `unknown` that nothing has made good. */
interface Miss {
  text: string;
  lost: boolean;
  /** The expectations that must yet be seen to hold. */
  owed: string[];
  /** Or, if it owes none, the outcome that makes it good. */
  isMadeGoodBy(later: Outcome): boolean;
}

const UNFINISHED: Status[] = ['stopped', 'needs-user', 'unknown'];

export class Ledger {
  #changes = 0;
  /** Changes that no verified expectation has followed. */
  #unproven: { text: string; isField: boolean }[] = [];
  #misses: Miss[] = [];
  #evidence: string[] = [];
  /** The last action, if it was not sent. */
  #blocked: string | undefined;

  /** The ledger of a chat's last run. What a run left unfinished, the next one inherits. */
  static of(events: RunEvent[]): Ledger {
    const settled = events.findLastIndex((event) => event.type === 'end' && !UNFINISHED.includes(event.status));
    const ledger = new Ledger();
    const unanswered = new Set<string>();
    for (const event of events.slice(settled + 1)) {
      if (event.type === 'call' && event.call.tool === 'page_act') unanswered.add(event.call.id);
      if (event.type === 'start' && unanswered.size > 0) ledger.#lose('an action that was cut off with its run');
      if (event.type === 'start') unanswered.clear();
      if (event.type === 'news') ledger.#undo(event.undoing);
      if (event.type !== 'result') continue;
      unanswered.delete(event.call.id);
      ledger.#enter(event);
    }
    return ledger;
  }

  get evidence(): string[] {
    return this.#evidence;
  }

  get doubts(): string[] {
    return [
      ...this.#misses.map(({ text }) => text),
      // A miss says more than the steps that led up to it.
      ...(this.#misses.length > 0 ? [] : this.#unproven.map(({ text }) => `unproven: ${text}`)),
      ...(this.#blocked ? [`blocked: ${this.#blocked}`] : []),
    ];
  }

  get isInDoubt(): boolean {
    return this.#misses.some(({ lost }) => lost);
  }

  /** The status of a run whose model says that it is done. */
  judge(): Pick<Ending, 'status' | 'reason'> {
    if (this.isInDoubt) return { status: 'unknown', reason: 'an action may or may not have taken effect' };
    if (this.#misses.length > 0) return { status: 'failed', reason: 'the page does not show what was expected' };
    if (this.#blocked) return { status: 'failed', reason: 'the last action was never sent' };
    if (this.#unproven.length > 0)
      return { status: 'unverified', reason: 'changes were made, and no expectation proves them' };
    if (this.#changes === 0)
      return { status: 'answered', reason: "nothing was changed, and the answer is the model's own" };
    return { status: 'verified', reason: 'an expectation came true after every change' };
  }

  #enter({ call, result: { data, exit } }: Extract<RunEvent, { type: 'result' }>): void {
    this.#undo((data.news as { undoing: string[] } | undefined)?.undoing ?? []);
    for (const outcome of (data.preceding ?? []) as Outcome[]) this.#weigh(outcome);
    if ('verdict' in data) this.#weigh(data as unknown as Outcome);
    else if (data.mayHaveWritten || (call.tool === 'page_eval' && !data.withheld))
      this.#change(`called ${call.tool}`, false);
    else if (call.tool === 'page_act' && exit !== 0) this.#blocked = 'a call of page_act was refused';
  }

  #weigh(outcome: Outcome): void {
    const { verdict, summary, effect, checks, events } = outcome;
    this.#blocked = verdict === 'blocked' ? summary : undefined;
    if (verdict === 'blocked') return;

    const held =
      verdict === 'verified' ? checks.filter(({ readBack }) => !readBack).map(({ expected }) => expected) : [];
    this.#misses = this.#misses.filter((miss) => {
      if (miss.isMadeGoodBy(outcome)) return false;
      if (miss.owed.length === 0) return true;
      miss.owed = miss.owed.filter((expected) => !held.includes(expected));
      return miss.owed.length > 0;
    });

    if (effect === 'query') this.#forgetFields();
    else if (effect !== 'navigation') this.#change(summary, effect === 'field');
    if (verdict === 'unmet' || verdict === 'unknown') this.#misses.push(missOf(outcome, this.#changes > 0));

    const proofs = proofsIn(outcome);
    if (proofs.length === 0) return;
    this.#unproven = [];
    const seen = proofs.map(({ expected, actual }) => `${expected}: ${actual}`);
    this.#evidence.push([summary, ...events, ...seen].join('; '));
  }

  #change(text: string, isField: boolean): void {
    this.#changes++;
    this.#unproven.push({ text, isField });
  }

  /** What was typed into a search form was only a question. */
  #forgetFields(): void {
    const kept = this.#unproven.slice(0, this.#unproven.findLastIndex(({ isField }) => !isField) + 1);
    this.#changes -= this.#unproven.length - kept.length;
    this.#unproven = kept;
  }

  #lose(text: string): void {
    this.#changes++;
    this.#misses.push({ text: `unknown: ${text}`, lost: true, owed: [], isMadeGoodBy: isProof });
  }

  #undo(undoing: string[]): void {
    for (const text of undoing.filter((line) => !line.startsWith(WENT_ON))) {
      this.#misses.push({
        text,
        lost: false,
        owed: [],
        isMadeGoodBy: (later) => isProof(later) && later.effect === 'write',
      });
    }
  }
}

const isProof = (outcome: Outcome) => proofsIn(outcome).length > 0;

/** The caller's own expectations that came true, less those that the action would meet whatever the site did. */
function proofsIn({ verdict, checks, action, effect }: Outcome): Check[] {
  const isReadBack = ({ kind }: Check) => effect === 'field' && (kind === 'value' || kind === 'state');
  const isOwnAddress = ({ kind }: Check) => kind === 'url' && /^(open|back|forward|reload)$/.test(action ?? '');
  return verdict === 'verified'
    ? checks.filter((check) => check.achieved && !isReadBack(check) && !isOwnAddress(check))
    : [];
}

function missOf(outcome: Outcome, hasChanged: boolean): Miss {
  const { verdict, summary, checks, problems, action, subject, effect } = outcome;
  const asked = checks.filter(({ readBack }) => !readBack);
  // A lost write is in doubt whatever showed at the time, so all that was expected of it must be seen again.
  const owed = (verdict === 'unknown' ? asked : asked.filter(({ holds }) => !holds)).map(({ expected }) => expected);
  const failed = checks.filter(({ holds }) => !holds).map(({ expected, actual }) => `expected ${expected}: ${actual}`);
  const worked = (later: Outcome) => later.verdict === 'verified' || later.verdict === 'changed';
  return {
    text: `${verdict}: ${[summary, ...problems, ...failed].join('; ')}`,
    lost: verdict === 'unknown',
    owed,
    isMadeGoodBy(later) {
      // A wrong turn on the way says nothing about a change, unless it was taken to look for one.
      if (effect === 'navigation' && (!hasChanged || owed.length === 0)) return worked(later);
      if (owed.length > 0) return false;
      return verdict === 'unknown'
        ? isProof(later)
        : worked(later) && later.action === action && later.subject === subject;
    },
  };
}
