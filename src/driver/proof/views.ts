// What one view of the server's data says about a write. A value that shows proves it stored. A missing value counts
// against the write only if this view would have shown it.

import type { Presence, Slot } from '../../contracts/display.ts';
import type { FactOf } from '../../contracts/facts.ts';
import { standInFor } from '../../secrecy/stand-ins.ts';
import { shorten } from '../../text/text.ts';
import { type Entry, isDistinctiveText } from '../requests/entries.ts';
import { mayBeFormOf } from '../requests/matching.ts';
import { listAbove } from './addresses.ts';
import type { Claims, Showing } from './claims.ts';
import type { Submission } from './submission.ts';

export interface RecordView {
  url: string;
  showing: Showing;
  /** The caller's own tab, where a message may only repeat what was sent. */
  isOwn: boolean;
  /** It was loaded after the write, so its fields hold what the server gave them. */
  isFresh: boolean;
  /** The caller named it. */
  isNamed?: boolean;
  /** Whether the server sent the value for this view. Else it may be from the page's own storage. */
  brought(value: string): Promise<boolean>;
}

/** The action, and its page before and after it. */
export interface Comparison {
  submission: Submission;
  claims: Claims;
  from: string;
  at: string;
  now: Showing | undefined;
}

const MAX_VALUE_CHARS = 200;
/** The share of their texts that two views must have in common to count as the same page. */
const LIKENESS = 0.5;

const isSamePage = (one: string, other: string) => one.replace(/#$/, '') === other.replace(/#$/, '');

/** A field's value is cut short in a line. */
const isValue = (held: string, value: string) =>
  held === value || (held.endsWith('…') && value.startsWith(held.slice(0, -1)));

const holdsEntry = (held: string, { kind, value }: Entry) =>
  isValue(held, value) || (kind !== 'toggle' && held !== '' && mayBeFormOf(value, held));

function isAlike(one: Showing, other: Showing | undefined): boolean {
  const shared = other?.sample.filter((text) => one.sample.includes(text)) ?? [];
  // On a long page the sampled lines shift when a row goes, so having similar rows is enough.
  return one.hasPeers || (other !== undefined && shared.length >= LIKENESS * Math.max(1, other.sample.length));
}

/** The rows that the caller expects to be gone. */
const removed = ({ claims }: Comparison) => claims.gone.filter((text) => claims.before?.of(text).slots.length);

/** Where the page shows the record, or showed the one that is gone. */
export function slotsOf(comparison: Comparison): Slot[] {
  const { submission, claims, now } = comparison;
  const rows = submission.fallbackKeys(claims).filter((text) => now?.of(text).inRow);
  const added = [...submission.keys, ...rows].flatMap((value) => now?.of(value).slots ?? []);
  return [...new Set([...added, ...removed(comparison).flatMap((text) => claims.before?.of(text).slots ?? [])])];
}

export async function showsStored(view: RecordView, comparison: Comparison): Promise<boolean> {
  const { submission, claims, from, at, now } = comparison;
  const { showing, isOwn } = view;
  const isBase = isSamePage(view.url, from) || (isOwn && !view.isFresh);
  const timesOn = (page: Showing | undefined, value: string) => {
    const { content = 0, furniture = 0, messages = 0, complaints = 0 } = page?.of(value) ?? {};
    return content + (isBase ? furniture : 0) + (isOwn ? 0 : messages - complaints);
  };
  // A thank-you page may echo whatever was typed, so the value must appear as part of a record.
  const standsAsRecord = ({ slots, furniture, messages }: Presence) =>
    slots.length + furniture > 0 || (!isOwn && (messages > 0 || !submission.inDoubt));
  const isNewlyShown = async (value: string) =>
    timesOn(showing, value) > (isBase ? timesOn(claims.before, value) : 0) &&
    standsAsRecord(showing.of(value)) &&
    (await view.brought(value));

  const found = await Promise.all(submission.keys.map(isNewlyShown));
  if (submission.expected ? found.every(Boolean) : found.some(Boolean)) return true;
  if (view.isFresh && (await fieldsHold(view, submission))) return true;
  if (submission.keys.length > 0) return false;

  // On another page, a text that nobody typed may always have been there.
  const isComparable = view.isNamed || (isBase && claims.before !== undefined);
  const fallbackKeys = submission.fallbackKeys(claims).filter((text) => !isOwn || showing.of(text).slots.length > 0);
  if (isComparable && fallbackKeys.length > 0 && (await Promise.all(fallbackKeys.map(isNewlyShown))).every(Boolean))
    return true;
  const gone = view.isNamed || (isOwn && !claims.before) ? claims.gone : removed(comparison);
  const isWhole = view.isFresh && !showing.asksForPassword && (!showing.paged || isBase);
  const isSameView = view.isNamed || isOwn || ((isBase || isSamePage(view.url, at)) && isAlike(showing, now));
  return gone.length > 0 && isWhole && isSameView && gone.every((text) => showing.of(text).content === 0);
}

/** A value that was sent before this action may be a draft that the form has been given back. */
async function fieldsHold({ showing, brought }: RecordView, { changed }: Submission): Promise<boolean> {
  const present = changed.filter(({ field, sentBy }) => !sentBy && showing.held(field).length === 1);
  const holds = async (entry: Entry) => {
    const [held = ''] = showing.held(entry.field);
    return held !== entry.old && holdsEntry(held, entry) && (!isDistinctiveText(entry) || (await brought(held)));
  };
  const typed = changed.filter(isDistinctiveText);
  const coversTyped = typed.length === 0 || typed.some((entry) => present.includes(entry));
  return present.length > 0 && coversTyped && (await Promise.all(present.map(holds))).every(Boolean);
}

/** Finds a field of the saved form that, freshly loaded, holds neither the typed value nor the old one. */
export function alteredIn(
  { url, showing, isFresh }: RecordView,
  { submission, from, now }: Comparison,
): FactOf<'altered'> | undefined {
  if (!isFresh || !submission.isEdit || !isSamePage(url, from)) return undefined;
  for (const entry of submission.changed.filter(({ kind }) => kind === 'text')) {
    const [held, ...others] = showing.held(entry.field);
    if (!held || others.length > 0 || isValue(entry.old, held) || isValue(held, entry.old) || holdsEntry(held, entry))
      continue;
    if (!now?.of(entry.value).content || !showing.of(entry.value).content) return altered(entry, held);
  }
  return undefined;
}

export function altered({ field, value, secret }: Entry, held: string): FactOf<'altered'> {
  if (secret) return { kind: 'altered', field, typed: standInFor(secret), held: 'something else' };
  return { kind: 'altered', field, typed: shorten(value, MAX_VALUE_CHARS), held: shorten(held, MAX_VALUE_CHARS) };
}

const keyEntriesOf = ({ changed, keys }: Submission) => changed.filter(({ value }) => keys.includes(value));

/** Whether a table has a column that is named like a field by which the record is known. */
export function hasColumnForKey({ columns }: Showing, submission: Submission): boolean {
  const inWords = (name: string) => name.toLowerCase().replace(/[^\p{L}\p{N}]/gu, '');
  const names = columns.map(inWords);
  return keyEntriesOf(submission).some(({ field }) => field && names.includes(inWords(field)));
}

/** Whether a view that lacks the record is one that would show it. A list must have been read to its end. */
export function showsOldState(view: RecordView, comparison: Comparison): boolean {
  const { submission, claims, from, at, now } = comparison;
  const { url, showing } = view;
  if (!view.isFresh || showing.asksForPassword) return false;
  if (isSamePage(url, from) && submission.isEdit) {
    const present = submission.changed.filter(({ field }) => showing.held(field).length > 0);
    const isOld = (entry: Entry) =>
      showing.held(entry.field).every((held) => isValue(entry.old, held) || held === entry.old);
    if (present.length > 0 && present.every(isOld)) return true;
  }
  const isCurrent = isSamePage(url, at);
  if (isCurrent && removed(comparison).some((text) => showing.of(text).slots.length > 0)) return true;

  const rows = submission
    .fallbackKeys(claims)
    .filter((text) => now?.of(text).inRow && !claims.before?.of(text).content);
  const sought = [...submission.keys, ...rows];
  const isMissing = (value: string) => showing.of(value).content + showing.of(value).furniture === 0;
  const hasNone = submission.changed
    .filter(isDistinctiveText)
    .every(({ value }) => isMissing(value) || submission.expected);
  if (sought.length === 0 || !sought.every(isMissing) || showing.paged) return false;
  // Even if the record's other values show: it may have been stored under another name.
  if (hasColumnForKey(showing, submission)) return true;
  if (!hasNone) return false;

  const stoodThere = sought.some((value) => now?.of(value).slots.length) && showing.hasPeers;
  const wasTakenBack = sought.some((value) => now?.of(value).cameAndWent) && isAlike(showing, now);
  if (isCurrent && !view.isOwn && (stoodThere || wasTakenBack)) return true;
  const isItsList = url.replace(/[?#].*/, '') === listAbove(from);
  const namesAnother = showing.messages.some(({ tone, names }) => tone === 'success' && names && !/\d/.test(names));
  return (
    isItsList && (submission.expected || (namesAnother && keyEntriesOf(submission).every(({ old }) => old === '')))
  );
}
