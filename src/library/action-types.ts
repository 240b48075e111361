// Generated from the lists of actions and expectations by `npm run docs`.
type OneOrMore<T> = T | T[];
type Value = string | number;

/** What must be true once the page has settled. */
export interface Expect {
  /** Holds when this text shows on the page, outside fields. */
  text?: OneOrMore<string>;
  /** Holds when this text does not show. */
  noText?: OneOrMore<string>;
  /** Holds when the URL contains this; * stands for anything. */
  url?: OneOrMore<string>;
  /** Holds when a matching element shows. */
  element?: OneOrMore<string>;
  /** Holds when no matching element shows. */
  noElement?: OneOrMore<string>;
  /** Holds when the element is checked, unchecked, enabled, disabled, expanded, selected, focused, …. */
  state?: OneOrMore<{ on: string; is: string }>;
  /** Holds when the field holds this, or it is the element's whole text; numbers compare by value. */
  value?: OneOrMore<{ on: string; is: string | number }>;
  /** Holds when N matching elements show; +1 or -1 counts from before the action. */
  count?: OneOrMore<{ on: string; is: number | string }>;
  /** Holds when the server shows the write afterwards. */
  stored?: boolean;
}

export type ActionForm =
  /** Go to a URL and show the page. */
  | { do: 'open'; value: Value; newTab?: boolean }
  /** Go back in the tab's history. */
  | { do: 'back' }
  /** Go forward in the tab's history. */
  | { do: 'forward' }
  /** Load the page again. */
  | { do: 'reload' }
  /** Click an element or a point. */
  | { do: 'click'; on: string; right?: boolean; at?: string; with?: OneOrMore<string>; hold?: string; times?: number }
  /** Double-click an element or a point. */
  | { do: 'dblclick'; on: string; at?: string; with?: OneOrMore<string> }
  /** Move the pointer over an element or a point, and leave it there. */
  | { do: 'hover'; on: string; at?: string; with?: OneOrMore<string> }
  /** Drag from an element or a point to another, or by a distance. */
  | { do: 'drag'; on: string; to?: string; by?: string; via?: OneOrMore<string>; at?: string; with?: OneOrMore<string>; hold?: string }
  /** Scroll an element into view, or scroll it or the page: up, down, left, right, top, bottom, 800, +200, X,Y. At a point, turn the wheel. */
  | { do: 'scroll'; on?: string; value?: Value; at?: string; with?: OneOrMore<string> }
  /** Replace a field's value: text, a number, a date (as 2031-03-14), an editor's content, a grid cell. */
  | { do: 'fill'; on: string; value: Value; submit?: boolean }
  | { do: 'fill'; on: string; secret: string; submit?: boolean }
  /** Type key by key, after what a field holds. To set a value, use fill. */
  | { do: 'type'; on: string; value: Value }
  /** Paste text into a field, an editor or a grid. To paste what a page has copied, press Control+V. */
  | { do: 'paste'; on: string; value: Value }
  /** Press a key or a chord, such as Enter or ControlOrMeta+A, where the focus is. */
  | { do: 'press'; on?: string; value: Value }
  /** Choose by label in any dropdown, list or radio group. Several values become the whole selection; "A > B" cascades. */
  | { do: 'select'; on: string; value: OneOrMore<Value> }
  /** Select an element's text, or the words of it that you give. */
  | { do: 'select-text'; on: string; value?: Value }
  /** Turn on a checkbox, switch or radio button. */
  | { do: 'check'; on: string }
  /** Turn off a checkbox or switch. */
  | { do: 'uncheck'; on: string }
  /** Give files to a file input, an upload button or a drop zone, or a folder to an input for one. */
  | { do: 'upload'; on: string; value: OneOrMore<Value> }
  /** Click an element, and save the file that it gives. */
  | { do: 'download'; on: string; value?: Value }
  /** Take an element's text, a field's value or the page's address under a name, for a workflow's report. */
  | { do: 'read'; on?: string; value: Value | [Value, Value]; address?: boolean }
  /** Answer the browser's confirm, prompt or leave-page dialog. */
  | { do: 'dialog'; value: 'accept' | 'dismiss' | ['accept' | 'dismiss', Value] };
