// What the caller has put into a page's fields. These values identify the write among other traffic, and must be
// stored.
import type { FieldSecret } from '../../contracts/secrets.ts';
import { isDistinctive } from './matching.ts';

export interface Entry {
  /** A choice's value is its label, and a toggle's is `checked` or `unchecked`. Requests carry neither literally. */
  kind: 'text' | 'secret' | 'choice' | 'toggle';
  /** The field's name. */
  field: string;
  value: string;
  /** What the field held before the caller first changed it. */
  old: string;
  /** A text that is proven like any other, and that no reply may quote. */
  secret?: FieldSecret;
  /** An earlier action has already given it to the server, which may keep it as a draft. */
  sentBy?: 'request' | 'socket';
  /** Some request has carried it, write or not, and was not refused. */
  arrived?: true;
  /** A press has tried to save it, and its verdict has told how that went. */
  submitted?: true;
}

const MAX_KEPT = 100;

export const isTyped = ({ kind }: Entry): boolean => kind === 'text' || kind === 'secret';

export const isPlainText = ({ kind, secret }: Entry): boolean => kind === 'text' && !secret;

/** Whether finding it in a page or a request is evidence. "2" and "Yes" are everywhere. */
export const isDistinctiveText = (entry: Entry): boolean => entry.kind === 'text' && isDistinctive(entry.value);

/** A tab's entries, from the time that they are made until they are saved or their page is left. */
export class Entries {
  #byField = new Map<string, Entry>();

  get all(): Entry[] {
    return [...this.#byField.values()];
  }

  /** `key` is the same for each entry into one field. */
  add(key: string, entry: Entry): Entry {
    const earlier = this.#byField.get(key);
    const kept = { ...entry, old: earlier && !earlier.sentBy ? earlier.old : entry.old };
    if (earlier || this.#byField.size < MAX_KEPT) this.#byField.set(key, kept);
    return kept;
  }

  remove(entries: Entry[]): void {
    this.#byField = new Map([...this.#byField].filter(([, entry]) => !entries.includes(entry)));
  }

  clear(): void {
    this.#byField.clear();
  }
}
