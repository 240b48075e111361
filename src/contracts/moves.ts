// How a widget was given its value, in terms that a tool without Surefoot's adapters can follow.

export const MOVES = [
  // Plain input. `type` and `insert` replace a text, key by key or at once, and `select` sets a <select>.
  ...(['click', 'dblclick', 'focus', 'blur', 'press', 'fill', 'type', 'insert', 'select', 'check'] as const),
  // In a list: type into its search box, scroll to the value's option, click that, and click away all that is chosen.
  ...(['search', 'scroll', 'pick', 'pick-path', 'clear'] as const),
  ...(['slide', 'pick-day'] as const),
  // Where the value is seen afterwards: in a text, as an input's value, or as a tick.
  ...(['shows', 'holds', 'ticks'] as const),
  // What was done cannot be told in these terms. `value` says why.
  'unknown',
] as const;

export interface Move {
  do: (typeof MOVES)[number];
  /** A target in the page, or one that starts at the step's element. With neither, it is that element. */
  on?: string | undefined;
  near?: string | undefined;
  /** In place of the step's value. */
  value?: string | undefined;
  /** It is made for each of the step's values. */
  each?: boolean | undefined;
  /** The option's text is more than the value, or has another case. */
  loosely?: boolean | undefined;
  /** The buttons that turn a calendar back and forth. */
  turners?: string[] | undefined;
}
