// How a widget was given its value, in terms that an exported test can follow without Surefoot's adapters.

const INPUTS = ['click', 'dblclick', 'focus', 'blur', 'press', 'select'] as const;
/** `keys` types key by key. `type` and `paste` replace what is there, and `spell` fills a box for each character. */
const TYPING = ['fill', 'keys', 'type', 'paste', 'spell'] as const;
/** Type into a list's search box, scroll to the value's option, click it, and click away all that is chosen. */
const CHOOSING = ['search', 'scroll', 'pick', 'clear', 'pick-day', 'slide'] as const;
/** Where the value is seen afterwards: in an element's text, as an input's value, or as the tick of its option. */
const SIGNS = ['shows', 'holds', 'ticks'] as const;

/** `unknown` is for what cannot be told in these terms, and its `value` says why. */
export const MOVES = [...INPUTS, ...TYPING, ...CHOOSING, ...SIGNS, 'unknown'] as const;

/** A target in the page, or one that starts at the step's element. With neither, it is that element. */
export interface Place {
  on?: string | undefined;
  near?: string | undefined;
}

export interface Move extends Place {
  do: (typeof MOVES)[number];
  /** In place of the step's value. */
  value?: string | undefined;
  /** The part of the step's date that `value` is, such as `MM`. */
  form?: string | undefined;
  /** It is made for each of the step's values. */
  each?: boolean | undefined;
  /** It is made for each level of a value such as `A > B`. */
  path?: boolean | undefined;
  /** The page has more than the value there, or another case. */
  loosely?: boolean | undefined;
  /** The targets of the buttons that turn a calendar back and forth. */
  turners?: string[] | undefined;
}

/**
 * What a place must find: the element; what takes a press for it; the box that is drawn around it; it and the others of
 * its list; or the days of its calendar, if a test can read their month.
 */
export type Sought = 'element' | 'surface' | 'shell' | 'peers' | 'days';
