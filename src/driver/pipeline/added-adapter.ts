// A widget adapter that a plugin adds, as the driver knows it.

import type { Deadline } from '../../contracts/deadline.ts';
import type { Traits } from '../../contracts/widgets.ts';

export type Verb = 'fill' | 'select';

/** Everything that an adapter can do to the page. */
export interface Hands {
  click(target: string | undefined): Promise<void>;
  press(key: string): Promise<void>;
  type(text: string): Promise<void>;
  read(source: string, args: unknown[]): Promise<unknown>;
}

export interface AddedAdapter {
  /** For a note in the reply. */
  label: string;
  /** The source of a function that takes the control and returns its value. */
  readBack: string;
  set(hands: Hands): Promise<void>;
}

export interface AdapterQuery {
  traits: Traits;
  verb: Verb;
  values: string[];
  deadline: Deadline;
  /** Adds a note to the reply. */
  note(text: string): void;
}

export type AdapterFinder = (query: AdapterQuery) => Promise<AddedAdapter | undefined>;
