// What the watcher in a page (`page/add-ons/watcher.ts`) tells the driver of a person's input.
import type { Display, DisplayQuery } from './display.ts';
import type { ElementFacts, ElementMeaning } from './engine.ts';
import type { NodeId } from './lines.ts';
import type { FieldSecret } from './secrets.ts';

/** The function through which the watcher reports. Only the engine's isolated world has it, so no page can call it. */
export const REPORT_BINDING = 'surefootReport';

export interface Subject {
  node: NodeId;
  meaning: ElementMeaning;
  /** A CSS selector that finds it alone, for where its words do not. */
  selector?: string | undefined;
}

export interface ControlValue {
  /** What it holds as text. A toggle holds `checked` or `unchecked`. */
  text: string;
  /** The labels of its chosen options, or the names of its files. */
  chosen: string[];
  multiple: boolean;
}

/** A field, a toggle or a widget that an input may be setting. */
export interface Control extends Subject {
  /** `list` is a `<select>`, even one that a widget stands in for. `dropdown` says that it opens a list. */
  kind: 'field' | 'list' | 'dropdown' | 'toggle' | 'radio' | 'file';
  /** What a person would call it. */
  label: string;
  secret: FieldSecret | false;
  takesTyping: boolean;
  placeholder: string;
  /** For a radio button: its group's legend, and the name that the markup gives the group. */
  group?: { legend: string | undefined; name: string } | undefined;
  old: ControlValue;
}

/** An input, with the page as it was just before the page's own listeners heard of it. */
export interface Input {
  /** It counts the inputs of its document, from 1. */
  number: number;
  /** `edit` is the start of typing, pasting or choosing in a field. `drop` gives files. */
  kind: 'press' | 'key' | 'edit' | 'drop';
  subject: Subject;
  facts: ElementFacts;
  url: string;
  /** It is a press that is reported again, under this number the first time, since the browser filled a field meanwhile. */
  replaces?: number;
  key?: string | undefined;
  modifiers: string[];
  files?: string[];
  /** It may well do nothing: a press on text or into a field, a shortcut, Enter in a text of several lines. */
  mayBeIdle: boolean;
  /** The number of the input after which its subject appeared, or 0. */
  revealedBy: number;
  /** The controls that it is on, is beside, or is in the popup of. */
  controls: { control: Control; place: 'on' | 'beside' | 'popup' }[];
  /** Where the page showed the values that had been entered. */
  before: { query: DisplayQuery; display: Display };
}

export type Report =
  | { type: 'input'; input: Input }
  /** With `isEntered`, the person has just entered it, or is leaving the field. Else the page may have set it. */
  | { type: 'value'; node: NodeId; value: ControlValue; isEntered: boolean }
  /** The last press turned out to be one of these. */
  | { type: 'dragged' | 'doubled' };

/** What the watcher adds to the engine of its document. */
export interface WatcherEngine {
  /** Reports the values that have changed since they were last reported. */
  reportValues(): void;
  /** Stops following the page's work, unless an input later than `number` has come. `sought` are the values so far. */
  rest(number: number, sought: string[]): void;
  stopWatching(): void;
}
