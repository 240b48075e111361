// A table's rows, and what became of each. The reader, the batch, the queue and the report all speak in these terms.
import type { AdvicePart } from '../contracts/advice.ts';
import type { PauseCause, Reason } from './reason.ts';

export const PARAMETER_TYPES = ['text', 'number', 'date', 'datetime', 'boolean', 'list'] as const;

export interface Parameter {
  /** Its values are written as values.ts says, however the file wrote them. */
  type: (typeof PARAMETER_TYPES)[number];
  /** The value that was used when the workflow was saved. */
  sample?: string | undefined;
  /** Other headers that mean it, such as the label of its field. */
  columns?: string[] | undefined;
}

export interface Row {
  /** Where a person finds it in the file, from 1. It never identifies the row. */
  line: number;
  /** As the file has them, one for each header. */
  cells: string[];
  /** The positions of the cells that a workbook or JSON holds as numbers with a fraction. */
  decimals?: number[] | undefined;
  /** By parameter. An empty cell is ''. */
  values: Record<string, string>;
  /** Its cell in the key column, if there is one. */
  key?: string | undefined;
}

/** What a report must know of its input. */
export interface InputFormat {
  /** What the spreadsheet that wrote the input expects between the cells of a CSV file. */
  delimiter: ',' | ';';
  /** The input is itself a report. */
  isReport: boolean;
}

export interface Table {
  header: string[];
  rows: Row[];
  origin: InputFormat;
  /** How many of the file's rows are hidden or filtered out, whether or not they are among `rows`. */
  hidden: number;
  /** The header that each parameter is read from. */
  columns: Record<string, string>;
  /** What the reader had to decide, such as a title that it passed over, or the order of day and month. */
  notes: string[];
  /** The parts of those that name a flag. */
  hints: AdvicePart[][];
}

export type RowStatus =
  /** An expectation came true, or the server showed its write. */
  | 'verified'
  /** The lookup found it on the site. */
  | 'found'
  /** The user said that it is done. */
  | 'done'
  /** It went through, and the workflow has no expectation to prove it. */
  | 'unverified'
  /** The site refused it, or no write was sent. */
  | 'failed'
  /** It may have been written. Only the user's decision sends it again. */
  | 'in-doubt'
  | 'skipped'
  | 'pending';

/** One try at a row. */
export interface Attempt {
  /** `unsent`: nothing but `open` reached the page, so the row is as it was. */
  status: 'verified' | 'unverified' | 'failed' | 'in-doubt' | 'unsent';
  evidence: string[];
  reason?: Reason | undefined;
  /** Its outcome was lost or was a server's error, so a lookup that finds the row settles it. */
  lost?: boolean;
  /** What its steps took from the page. */
  read?: Record<string, string> | undefined;
  /** Why no further row should be tried for now, such as a lost sign-in. */
  pause?: string;
  pausedFor?: PauseCause | undefined;
}

/** What a lookup saw of a row. */
export interface LookupResult {
  /** Missing if it could not tell. */
  found?: boolean | undefined;
  evidence: string[];
  pause?: string | undefined;
  pausedFor?: PauseCause | undefined;
  /** Why it could not tell. */
  reason?: Reason | undefined;
}

/** A row as the report shows it. */
export interface Reported {
  row: Row;
  status: RowStatus;
  evidence: string[];
  /** Missing if the journal has only the evidence. */
  reason?: Reason | undefined;
  /** The parameters whose values have changed in the file since the row was sent. */
  edits?: string[];
  /** What the lookup said, if it was asked since the row was last sent. */
  onSite?: boolean | undefined;
  /** What its steps took from the page, by the name that each step gave it. */
  read?: Record<string, string> | undefined;
  /** When its status was last set, in ISO form. */
  time?: string | undefined;
}
