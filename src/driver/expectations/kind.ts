import type { z } from 'zod';
import type { Page } from '../tab/page.ts';

/** The result of checking an expectation once. */
export interface Reading {
  holds: boolean;
  actual: string;
  /** Even if it held before, it has become true again: a message was shown anew. */
  anew?: boolean;
  /** What it saw is transient, like a toast, so it is not checked again later. */
  passing?: boolean;
  /** It does not hold only because a part of the page was not read, so it is not known to be false either. */
  unsure?: boolean;
  /** It is `unsure`, and no wait would change that. */
  unreadable?: boolean;
  /** For a kind that compares with the baseline. */
  count?: number;
}

export interface Expectation {
  /** Completes "expected …". */
  expected: string;
  /** The text or value that it looks for, if it is about one. */
  value?: string | undefined;
  /** The key of its kind. A read-back has none. */
  kind?: string;
  /** `before` is the baseline's reading. */
  read(page: Page, before?: Reading): Promise<Reading>;
}

export interface ExpectationKind<Spec = unknown> {
  /** Its key in `expect`. The flag is `--expect-` and this in kebab case. */
  key: string;
  /** The flag's operands. Two of them are the `on` and `is` of the spec. */
  operands: [string] | [string, string];
  help: string;
  schema: z.ZodType<Spec>;
  /** Throws a usage error for a spec that no page could meet. */
  create(spec: Spec): Expectation;
}

/** An undecided reading: the part of the page that was not read could change the answer. */
export function unsure(seen: string, unread: string): Reading {
  return { holds: false, unsure: true, actual: `${seen}, but ${unread}` };
}

export function defineExpectation<Spec>(kind: ExpectationKind<Spec>): ExpectationKind {
  return kind;
}
