// What a page shows of a write: where the values stand, and what the site says about them.
import type { NodeId } from './lines.ts';

/** A place in a page's markup, such as a list's rows, in words that are the same after a fresh load. */
export type Slot = string;

export interface PageMessage {
  text: string;
  tone: 'complaint' | 'success' | 'neutral';
  /** Nothing marks it as a message but its words or its colour. */
  loose?: true;
  /** What it quotes, if a table on the page has a row for that. */
  names?: string;
}

/** How often a value shows, outside fields. */
export interface Presence {
  /** In the page's content. */
  content: number;
  /** In navigation, labels, headers of columns and buttons. */
  furniture: number;
  /** In messages, of which `complaints` are a part. */
  messages: number;
  complaints: number;
  /** Where it stands as a record does: in a row, or as all of an element's text. */
  slots: Slot[];
  inRow: boolean;
  /** It stood on its own during the action, and has gone. */
  cameAndWent: boolean;
}

export interface DisplayQuery {
  values: string[];
  /** Those of them that the caller typed, whose words say nothing of a message's tone. */
  typed: string[];
  /** The names of fields. */
  fields: string[];
  slots: Slot[];
  /** Asks about the page as the action found it. */
  before?: boolean;
}

export interface Display {
  /** In the order of the query. */
  values: Presence[];
  /** What the fields of each name hold. A toggle holds `checked` or `unchecked`. */
  fields: string[][];
  /** Something stands in one of the slots. */
  hasPeers: boolean;
  messages: PageMessage[];
  /** The headers of the tables that have rows. */
  columns: string[];
  /** A few of its texts, by which to know the view again. */
  sample: string[];
  /** There are signs that a list has other pages. */
  paged: boolean;
  nextPage?: NodeId | undefined;
  hasFields: boolean;
  hasInvalidField: boolean;
  /** It has a password field, and little else to fill. */
  asksForPassword: boolean;
}

/** A read that the page has made, to be made again. */
export interface Reread {
  url: string;
  method: string;
  headers: [name: string, value: string][];
  body?: string | undefined;
  timeoutMs: number;
}

/** What the shield of a second look is given, under the name `LOOK`. */
export interface ShieldTerms {
  origin: string;
  sessionItems: [name: string, value: string][];
  /** No message that holds one of these may go out on a socket. */
  values: string[];
}
