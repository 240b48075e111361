// One action's write: which requests it was, what went with them, and so what a view of the record must show.
import { says } from '../../lexicon/match.ts';
import { type Entry, isDistinctiveText, isTyped } from '../requests/entries.ts';
import { sentText } from '../requests/exchange.ts';
import { isDistinctive, occursIn } from '../requests/matching.ts';
import { fateOf, isMessage, type Request } from '../requests/request.ts';
import { carriedBy } from '../requests/writes.ts';
import { isFormForNew } from './addresses.ts';
import type { Claims } from './claims.ts';
import type { WriteCase } from './write-case.ts';

const EDIT_PAGE = /\b(edit|change|settings|preferences|profile)\b/i;
/** A larger answer is more than an acknowledgement, so its request was probably a read. */
const MAX_ACKNOWLEDGEMENT_BYTES = 2000;

export class Submission {
  /** The writes that carry what was typed, or else all of them. */
  readonly writes: Request[];
  /** The entries that went with them. */
  readonly entries: Entry[];
  /** Those of them that differ from what their fields held. */
  readonly changed: Entry[];
  /** No answer came, or one that does not say whether it was stored. */
  readonly inDoubt: boolean;
  /** The values by which the record is known. */
  readonly keys: string[];
  /** The caller expects the keys, so each must show. Otherwise any one will do, as a list shows only some fields. */
  readonly expected: boolean;
  /** It edits an existing record, so a fresh load of the form must show the new values. */
  readonly isEdit: boolean;
  /** What was typed has never left the page, so a record that shows it is an older one. */
  readonly stayedInPage: boolean;

  constructor({ recording, claims, element, entry }: WriteCase) {
    const all = recording.writes();
    const carriers = all.filter((write) => carriedBy(write).length > 0);
    const editsField = recording.purpose === 'edit';
    this.writes = carriers.length > 0 ? carriers : all;
    this.inDoubt = this.writes.some((write) => isInDoubt(write) && !(editsField && fateOf(write) === 'open'));

    const carried = carriers.flatMap(carriedBy);
    const isOpaque = carriers.length === 0 && all.every((write) => isMessage(write) || hasUnreadBody(write));
    const isInScope = (each: Entry) => element?.sends.some(({ name }) => name === each.field) === true;
    const went = (each: Entry) => (isTyped(each) ? isOpaque && !editsField : !editsField && isInScope(each));
    this.entries = claims.entries.filter((each) => carried.includes(each) || each === entry || went(each));
    // A draft that was saved earlier would pass for this write.
    const isDraft = (each: Entry) => this.inDoubt && each.sentBy === 'request';
    this.changed = this.entries.filter((each) => each.kind !== 'secret' && each.value !== each.old && !isDraft(each));

    const typed = this.entries.filter(isTyped);
    this.stayedInPage =
      all.length === 0 &&
      typed.length > 0 &&
      !typed.some(({ sentBy, arrived }) => sentBy || arrived) &&
      !recording.requests.some((request) => carriedBy(request).length > 0);

    const values = this.changed.filter(isDistinctiveText).map(({ value }) => value);
    const expected = values.filter((value) =>
      claims.texts.some((text) => occursIn(text, value) || occursIn(value, text)),
    );
    this.expected = expected.length > 0;
    // Later fields, such as a city, are more often shared with other records.
    this.keys = this.expected ? expected : [...new Set([...values.slice(0, 1), ...longestOf(values)])];

    const [principal] = this.changed.filter(isTyped).toSorted((a, b) => b.value.length - a.value.length);
    const updates = this.writes.some(({ exchange }) => /^(PUT|PATCH)$/.test(exchange.method));
    const togglesAtOnce = entry?.kind === 'toggle' && !element?.form?.purpose && this.writes.every(isAcknowledged);
    const savesForm =
      (says(element?.name ?? '', 'saveChange') || (principal !== undefined && EDIT_PAGE.test(recording.url))) &&
      !isFormForNew(recording.url);
    this.isEdit =
      this.changed.length > 0 && principal?.old !== '' && (updates || (editsField ? togglesAtOnce : savesForm));
  }

  /** Whether it is only a user name and a password, which store nothing that a page could show. */
  get signsIn(): boolean {
    return this.entries.some(({ kind }) => kind === 'secret') && this.entries.filter(isTyped).length <= 2;
  }

  /**
   * The earliest time by which the server had handled it. On a socket, the first message counts: the rest may be
   * receipts.
   */
  get answeredAt(): number {
    if (this.writes.length > 0 && this.writes.every(isMessage)) return this.sentAt;
    return Math.max(0, ...this.writes.map(({ exchange }) => exchange.answeredAt ?? exchange.startedAt));
  }

  get sentAt(): number {
    return Math.min(Date.now(), ...this.writes.map(({ exchange }) => exchange.startedAt));
  }

  /** With nothing typed, the texts that the caller expects stand for the record. */
  fallbackKeys(claims: Claims): string[] {
    return this.keys.length > 0 ? [] : claims.texts.filter(isDistinctive);
  }
}

export function isInDoubt(write: Request): boolean {
  const fate = fateOf(write);
  return fate === 'lost' || fate === 'open' || (write.exchange.status ?? 0) >= 500;
}

const hasUnreadBody = ({ exchange }: Request) =>
  exchange.request.body !== undefined && sentText(exchange) === undefined;

const isAcknowledged = (write: Request) => !isMessage(write) && write.exchange.bytes < MAX_ACKNOWLEDGEMENT_BYTES;

const longestOf = (values: string[]) => values.toSorted((a, b) => b.length - a.length).slice(0, 1);
