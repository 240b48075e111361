// What the reader decided and what it could not, as data that can be told in any language.
import type { Advice } from '../../contracts/advice.ts';
import { type ErrorDetails, SurefootError } from '../../contracts/errors.ts';

export type CellFlaw =
  | 'is-list'
  | 'uncalculated'
  | 'spreadsheet-error'
  | 'lost-digits'
  | 'lost-character'
  | 'not-yes-or-no'
  | 'not-number'
  | 'not-date'
  | 'not-time'
  | 'day-count'
  | 'written-otherwise'
  | 'nested-list'
  | 'unclear-list';

/** A cell that the user can settle without changing the file. `readings` has its value under each convention. */
export interface OpenCell {
  kind: 'two-meanings' | 'short-year';
  readings: [convention: string, value: string][];
}

export type TableProblem =
  | (({ kind: CellFlaw } | OpenCell) & { line: number; column: string; cell: string })
  | { kind: 'ragged'; line: number }
  | { kind: 'key-empty'; column: string; lines: number[] }
  | { kind: 'key-twice'; column: string; key: string; lines: number[] }
  /** How a line reads in one of the encodings that the file may have. */
  | { kind: 'reads-as'; encoding: string; line: number; words: string };

export type TableNote =
  | { kind: 'title' | 'header-again' | 'totals' | 'footnote' | 'short-lines'; lines: number[] }
  | { kind: 'hidden-left-out' | 'hidden-included'; lines: number[] }
  | { kind: 'empty-cells' | 'midnight'; column: string; lines: number[] }
  | { kind: 'century' | 'without-times' | 'without-zones'; column: string }
  | { kind: 'without-unit'; column: string; unit: string }
  | { kind: 'convention'; column: string; convention: string }
  | { kind: 'list'; column: string; separator: string }
  | { kind: 'encoding'; encoding: string; line: number; words: string }
  | { kind: 'sheet'; name: string }
  | { kind: 'more-below'; count: number }
  | { kind: 'is-report' };

/** With its `text` for a command line. */
export type Note = TableNote & { text: Advice };

/** A refusal that has its problems one by one. */
export class TableError extends SurefootError {
  readonly problems: TableProblem[];

  constructor(message: Advice, details: ErrorDetails, problems: TableProblem[] = []) {
    super('usage', message, details);
    this.problems = problems;
  }
}

export const problemsOf = (error: unknown): TableProblem[] => (error instanceof TableError ? error.problems : []);
