// A language-neutral view of code for the trap checks: what each function does, in order.

/** A block that contains steps. Blocks are compared by identity. */
export type CodeBlock =
  | { kind: 'call'; name: string }
  /** `item` is the loop's variable, and `over` the source of what it iterates. */
  | { kind: 'loop'; item: string; over: string }
  /** One branch of an `if`, a `switch` or a `when`. */
  | { kind: 'branch'; of: number };

export interface Position {
  line: number;
  column: number;
}

/** A call, a property access or a string. Strings count because they may be scripts for the page. */
export interface CodeStep extends Position {
  kind: 'call' | 'property' | 'string';
  /** The name that is called or used, or the string's text. */
  text: string;
  /** The outermost first. */
  scopes: CodeBlock[];
}

export interface Code {
  routines: CodeStep[][];
  comments: { line: number; text: string }[];
  /** For each line, the last line of the longest construct that starts on it. */
  ends: Map<number, number>;
}

export const LOOPING_CALL = /^(forEach|forEachIndexed|onEach|map|repeat)$/;

export function noteSpan({ ends }: Code, first: number, last: number): void {
  ends.set(first, Math.max(last, ends.get(first) ?? 0));
}

/** Whether both steps can run in one pass, which they cannot in different branches of one condition. */
export const canMeet = (a: CodeStep, b: CodeStep) =>
  !a.scopes.some(
    (one) =>
      one.kind === 'branch' &&
      b.scopes.some((other) => other !== one && other.kind === 'branch' && other.of === one.of),
  );
