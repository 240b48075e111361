// Code as the traps see it, whatever its language: what each function does, in the order in which it does it.

/** Something that steps happen inside. Two steps are in the same one if they have the same object. */
export type Scope =
  | { kind: 'call'; name: string }
  /** `item` is its variable, and `over` the text of what it goes through. */
  | { kind: 'loop'; item: string; over: string }
  /** One of the ways through an `if`, a `switch` or a `when`. */
  | { kind: 'branch'; of: number };

export interface Position {
  line: number;
  column: number;
}

/** A call, or the use of a property or a string, which may be a script for the page. */
export interface Step extends Position {
  kind: 'call' | 'property' | 'string';
  /** The name that is called or used, or the string's text. */
  text: string;
  /** The outermost first. */
  scopes: Scope[];
}

export interface Code {
  routines: Step[][];
  comments: { line: number; text: string }[];
  /** The last line of the longest construct that starts on a line. */
  ends: Map<number, number>;
}

export const LOOPING_CALL = /^(forEach|forEachIndexed|onEach|map|repeat)$/;

export function noteSpan({ ends }: Code, first: number, last: number): void {
  ends.set(first, Math.max(last, ends.get(first) ?? 0));
}

/** Whether one run can take both. */
export const canMeet = (a: Step, b: Step) =>
  !a.scopes.some(
    (one) =>
      one.kind === 'branch' &&
      b.scopes.some((other) => other !== one && other.kind === 'branch' && other.of === one.of),
  );
