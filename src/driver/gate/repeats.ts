// The writes whose fate is unknown, so that none is sent a second time unasked. A write is noted before it leaves, and
// forgotten once its fate is known, so the note outlives a crash.

import type { ElementFacts } from '../../contracts/engine.ts';
import type { NotesPort } from '../../contracts/ports.ts';
import { digestOf } from '../../text/digest.ts';
import { originOf, pathOf, showUrl } from '../../values/urls.ts';
import { isInDoubt } from '../proof/submission.ts';
import { type Entry, isPlainText } from '../requests/entries.ts';
import { fateOf, jsonIn, type Request } from '../requests/request.ts';
import type { Outgoing } from './outgoing.ts';

/** It is stored, under each of its keys. */
export interface Unsettled {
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

/** A request is known by what was typed into it, and also by its payload less the tokens, which change. */
export function keysOfRequest({ method, url, fields, typed }: Outgoing): Promise<string[]> {
  const payload = fields.map(({ name, value }) => `${name}=${value}`).sort();
  const byTyping = typed.length > 0 ? [[method, addressOf(url), typed.toSorted()]] : [];
  return Promise.all([[method, showUrl(url), payload], ...byTyping].map(digestOf));
}

/** A press is known by its control and its form. `byTyping` serves where no request can be held: on a socket. */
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
  readonly #open = new Map<Unsettled, { request: Request; wentWell: boolean }>();

  constructor(notes: NotesPort) {
    this.#notes = notes;
  }

  find(keys: string[]): Unsettled | undefined {
    this.catchUp();
    return keys
      .map((key) => jsonIn(this.#notes.getItem(key) ?? '') as Unsettled | undefined)
      .find((note) => note?.version === 1 && note.sentAt > Date.now() - NOTE_LIFE_MS);
  }

  note({ method, url }: Pick<Outgoing, 'method' | 'url'>, keys: string[]): Unsettled {
    const note: Unsettled = { version: 1, method, url: showUrl(addressOf(url)), sentAt: Date.now(), keys };
    for (const key of keys) this.#notes.setItem(key, JSON.stringify(note));
    return note;
  }

  forget({ keys }: Unsettled): void {
    for (const key of keys) this.#notes.removeItem(key);
  }

  /** A late refusal frees a write for another try. A late success does not, if the caller was told that it was unknown. */
  awaitAnswer(note: Unsettled, request: Request, wentWell: boolean): void {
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
