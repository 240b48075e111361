// Remembers the writes that may or may not have been stored, so that none is repeated without approval. A write is
// noted before it leaves, so that the note survives a crash, and is forgotten once its result is known.

import type { ElementFacts } from '../../contracts/engine.ts';
import type { NotesPort } from '../../contracts/ports.ts';
import { digestOf } from '../../text/digest.ts';
import { originOf, pathOf, showUrl } from '../../values/urls.ts';
import { isInDoubt } from '../proof/submission.ts';
import { type Entry, isPlainText } from '../requests/entries.ts';
import { fateOf, jsonIn, type Request } from '../requests/request.ts';
import type { Outgoing } from './outgoing.ts';

/** The note of one such write. A copy is stored under each of its keys. */
export interface UncertainWrite {
  version: 1;
  method: string;
  /** Without its query. */
  url: string;
  /** In milliseconds since the epoch. */
  sentAt: number;
  keys: string[];
}

export const NOTE_LIFE_MS = 24 * 3_600_000;

const addressOf = (url: string) => originOf(url) + pathOf(url);

/** Two keys identify a request: its payload without the tokens, which change, and the values typed into it. */
export function keysOfRequest({ method, url, fields, typed }: Outgoing): Promise<string[]> {
  const payload = fields.map(({ name, value }) => `${name}=${value}`).sort();
  const byTyping = typed.length > 0 ? [[method, addressOf(url), typed.toSorted()]] : [];
  return Promise.all([[method, showUrl(url), payload], ...byTyping].map(digestOf));
}

/** What identifies a press: its control with the form's values, or, for a socket's messages, with the typed values. */
export interface PressKeys {
  byForm: string;
  byTyping: string[];
}

export async function keysOfPress(
  url: string,
  { role, name, beside, sends }: ElementFacts,
  entries: Entry[],
): Promise<PressKeys> {
  const typed = entries.filter(isPlainText).map(({ value }) => value);
  return {
    byForm: await digestOf([url, role, name, beside, sends]),
    byTyping: typed.length > 0 ? [await digestOf([addressOf(url), role, name, typed.toSorted()])] : [],
  };
}

export class Repeats {
  readonly #notes: NotesPort;
  /** Notes of requests that had no answer yet, each with whether the caller was told that it went well. */
  readonly #open = new Map<UncertainWrite, { request: Request; wentWell: boolean }>();

  constructor(notes: NotesPort) {
    this.#notes = notes;
  }

  find(keys: string[]): UncertainWrite | undefined {
    this.catchUp();
    return keys
      .map((key) => jsonIn(this.#notes.getItem(key) ?? '') as UncertainWrite | undefined)
      .find((note) => note?.version === 1 && note.sentAt > Date.now() - NOTE_LIFE_MS);
  }

  note({ method, url }: Pick<Outgoing, 'method' | 'url'>, keys: string[]): UncertainWrite {
    const note: UncertainWrite = { version: 1, method, url: showUrl(addressOf(url)), sentAt: Date.now(), keys };
    for (const key of keys) this.#notes.setItem(key, JSON.stringify(note));
    return note;
  }

  forget({ keys }: UncertainWrite): void {
    for (const key of keys) this.#notes.removeItem(key);
  }

  /**
   * Keeps the note until the answer comes. A failure then clears it. A success does so only if the verdict was good.
   */
  awaitAnswer(note: UncertainWrite, request: Request, wentWell: boolean): void {
    this.#open.set(note, { request, wentWell });
  }

  catchUp(): void {
    for (const [note, { request, wentWell }] of this.#open) {
      if (fateOf(request) === 'open') continue;
      this.#open.delete(note);
      if (!isInDoubt(request) && (wentWell || fateOf(request) === 'failed')) this.forget(note);
    }
  }
}
