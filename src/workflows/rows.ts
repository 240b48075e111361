// A table's rows, and what became of each. The reader, the batch, the queue and the report all speak in these terms.

export const PARAMETER_TYPES = ['text', 'number', 'date'] as const;

export interface Parameter {
  /** A `number` is given as `-1234.5`, and a `date` as `2031-03-14`, however the file wrote them. */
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
  /** By parameter. An empty cell is ''. */
  values: Record<string, string>;
  /** Its cell in the key column, if there is one. */
  key?: string | undefined;
}

export interface Table {
  header: string[];
  rows: Row[];
  /** The header that each parameter is read from. */
  columns: Record<string, string>;
  /** What the reader had to decide, such as a title that it passed over, or the order of day and month. */
  notes: string[];
}

export type RowStatus =
  /** Its expectations came true. */
  | 'verified'
  /** The lookup found it on the site. */
  | 'found'
  /** The user said that it is done. */
  | 'done'
  /** It went through, and the workflow has no expectation to prove it. */
  | 'unverified'
  /** No write was seen to go through. */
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
  /** Its outcome was lost, so a lookup that finds the row settles it. */
  lost?: boolean;
  /** Why no further row should be tried for now, such as a lost sign-in. */
  pause?: string;
}

/** A row as the report shows it. */
export interface Reported {
  row: Row;
  status: RowStatus;
  evidence: string[];
  /** What the lookup said, if it was asked since the row was last sent. */
  onSite?: boolean | undefined;
  /** When its status was last set, in ISO form. */
  time?: string | undefined;
}
