import type { Line, NodeId } from './lines.ts';
import type { Place, Sought } from './moves.ts';
import type { Rect } from './rects.ts';
import type { FieldSecret } from './secrets.ts';

/** A field, toggle or option inside a widget that is made of several. */
export interface WidgetPart {
  node: NodeId;
  role: string;
  name: string;
  disabled: boolean;
  /** A text box with room for one character. */
  single: boolean;
  /** A piece of a date or time that is not an input. */
  segment: boolean;
  min?: string;
  max?: string;
}

/** How a control behaves, as far as that shows before it is touched. Adapters are chosen by these. */
export interface Traits {
  /** What holds the value: the target, or the one field in it. */
  node: NodeId;
  tag: string;
  /** An input's type, else ''. */
  type: string;
  role: string;
  /** How it takes text: as an input, a rich-text editor, or an unseen input whose text is drawn elsewhere. */
  text?: 'input' | 'editor' | 'proxy';
  visible: boolean;
  disabled: boolean;
  readOnly: boolean;
  /** The kind of secret that it asks for. */
  secret: FieldSecret | false;
  /** The page itself keeps its value from showing. */
  password: boolean;
  /** It holds one of the user's stored secrets. */
  storedSecret: boolean;
  multiline: boolean;
  /** It keeps white space as it is given, so indentation is part of its value. */
  keepsSpace: boolean;
  /** An editor for code, which may indent what is typed and close its brackets. */
  code: boolean;
  multiple: boolean;
  numeric: boolean;
  /** It says that it opens a list or a dialog. */
  opens: boolean;
  expanded: boolean;
  hasDatalist: boolean;
  inCell: boolean;
  inForm: boolean;
  placeholder: string;
  /** Its name, id and classes and those of its wrappers, in lower case. */
  markup: string;
  accept: string;
  takesFolder: boolean;
  /** The browser's own drag and drop moves it. */
  draggable: boolean;
  /** It is a canvas's accessible content, and has no box. */
  painted: boolean;
  /** A slider or a splitter that moves up and down. */
  movesVertically: boolean;
  /** The page's language tag, or ''. */
  language: string;
  min?: string;
  max?: string;
  step?: string;
  parts: WidgetPart[];
  /** For a hidden `<select>`: the widget that is drawn in its place. */
  standIn?: NodeId;
}

export interface FieldState {
  connected: boolean;
  /** The field's own value, passwords included. */
  value?: string;
  /** A slider's value as a number. */
  position?: number;
  checked?: boolean | 'mixed';
  /** The labels of a `<select>`'s chosen options, or a file input's names. */
  chosen?: string[];
  /** The texts and input values that the widget around the field shows. */
  shown: string[];
  /** For an unseen input: the text that is drawn for it, with its white space and any gutter. */
  drawn?: string;
  /** The texts just after and just before it. */
  beside: string[];
  /** The browser's or the page's complaint about the value. */
  invalid: boolean;
}

export interface Option {
  node: NodeId;
  /** Its first line is the label; others describe it. */
  lines: string[];
  disabled: boolean;
  selected: boolean;
  /** It has a checkbox, so `selected` means chosen, and not merely highlighted. */
  hasBox?: boolean;
  /** The list that holds it, to tell the columns of a cascade apart. */
  list: NodeId;
  /** A native option's value. */
  value?: string;
}

export interface OptionsShown {
  options: Option[];
  multiple: boolean;
  loading: boolean;
  /** A search box that opened with them. */
  search?: NodeId;
}

/** A chosen value in a multiple select, with the button that removes it. */
export interface Chip {
  text: string;
  remove: NodeId;
}

export interface Branch {
  node: NodeId;
  name: string;
  collapsed: boolean;
}

export interface Calendar {
  /** `month` counts from 1. */
  months: { year: number; month: number; days: { node: NodeId; disabled: boolean }[] }[];
  /** Buttons that turn the page, with the months that their markup says they turn. */
  turners: { node: NodeId; months: number }[];
  /** Native dropdowns, which may choose the month and the year. */
  selects: NodeId[];
}

export interface ScrollPosition {
  x: number;
  y: number;
  maxX: number;
  maxY: number;
  /** The height and width of what shows. */
  pageX: number;
  pageY: number;
  /** `only`: the area has no scrollbar, and moves itself on the wheel. `first`: the element may want the wheel for itself. */
  wheel?: 'only' | 'first' | undefined;
}

export type Gesture = 'click' | 'dblclick' | 'right-click' | 'hover';

/** The engine's eyes and, for native pickers that no input reaches, its hands. */
export interface WidgetEngine {
  traits(node: NodeId): Traits;
  /** With `ownValue`, only what the element itself holds matters, so the page is not walked again for it. */
  read(node: NodeId, ownValue?: boolean): FieldState;
  /** A reading's `value` alone, which takes no walk. */
  value(node: NodeId): string | undefined;
  hasFocus(node: NodeId): boolean;
  /** Says whether the element, or something in it, has the focus afterwards. */
  focus(node: NodeId): boolean;
  focused(): { node: NodeId; line: Line } | undefined;
  /** The next Tab leaves the focused field without entering another, whose own popup might open. */
  parkOnTab(): void;
  /** Takes the focus out of the field, if it is there and not in its popup. Says whether it did. */
  blur(node: NodeId): boolean;
  /** Keeps the next Escape inside the field's popup, or the grid of a cell's editor. Says whether that is possible. */
  confineEscape(node: NodeId, opened: 'popup' | 'cell'): boolean;
  /** Selects the element's text, or the only place in it that says `text`. Returns in how many places that is. */
  selectText(node: NodeId, text: string, apply: boolean): number;
  selection(): string;
  /** What the page would put on the clipboard for the selection, which leaves the clipboard alone. */
  copy(): string | undefined;
  /** Offers a text to the focused element as a paste. Says whether the page took it. */
  paste(text: string): boolean;
  /** The next arrow key, which steps in `direction`, brings a range input to `value`. With 0, it takes no step itself. */
  slideOnKey(node: NodeId, value: string, direction: -1 | 0 | 1): void;
  /** While it is pinned, a press on a range input does not move it. */
  pinThumb(node: NodeId, pinned: boolean): void;
  /** What a native input would hold if it were given `value`. */
  normalise(node: NodeId, value: string): string;
  setValue(node: NodeId, value: string): void;
  setOptions(node: NodeId, options: NodeId[]): void;
  /** Draws a field, and any that comes to hold `value`, as dots. That also keeps it out of snapshots and the clipboard. */
  conceal(node: NodeId, value: string): void;
  force(node: NodeId, gesture: Gesture): void;

  /** Notes what shows now, so that whatever a widget opens can be told from it. */
  markClosed(): void;
  options(node: NodeId): OptionsShown;
  chips(node: NodeId): Chip[];
  /** The entries of a tree, or of one of its branches, that show. */
  branches(node: NodeId): Branch[];
  /** Keeps the next Enter from submitting a form. */
  confineEnter(): void;
  /** Scrolls the list around an option. Says whether it moved. */
  turnList(option: NodeId, to: 'start' | 'next'): boolean;
  calendar(node: NodeId): Calendar | undefined;
  /** The OK button of a picker that has just opened. */
  confirmButton(): NodeId | undefined;
  /** The file input that belongs to an element, and to no other. */
  fileInput(node: NodeId): NodeId | undefined;

  /** How an exported test finds a part of the widget that `target` names. With no target, from the page. */
  place(part: NodeId, sought: Sought, target?: NodeId): Place | undefined;

  /** The area that scrolls the element, or the page. */
  scrollPosition(node?: NodeId): ScrollPosition;
  scrollTo(node: NodeId | undefined, x: number, y: number): void;
  reveal(node: NodeId): void;
  box(node: NodeId): Rect;
}
