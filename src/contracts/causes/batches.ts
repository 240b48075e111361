/** What a person can meet in a table or a batch. */
export type BatchCause = TableCause | RowCause | BatchStateCause;

type TableCause =
  | 'table-format'
  | 'table-empty'
  | 'table-too-large'
  | 'table-too-wide'
  | 'table-damaged'
  | 'table-json'
  | 'table-open-quote'
  | 'table-row-above-header'
  /** Its last line looks like totals, and does not add up. */
  | 'table-totals'
  | 'table-wrong-encoding'
  /** The error has the problems one by one. */
  | 'table-cells'
  // With these, the file may be sound, and the user has something to choose.
  | 'table-columns'
  | 'table-key-column'
  | 'table-sheet'
  | 'table-encoding'
  | 'table-hidden';

type RowCause = 'row-key' | 'row-cannot-run' | 'row-changed-elsewhere';

type BatchStateCause =
  | 'batch-gone'
  | 'batch-elsewhere'
  | 'batch-name-taken'
  | 'batch-key-fixed'
  | 'batch-lost-parameter'
  | 'batch-later-format'
  | 'batch-erased'
  | 'batch-read-only';
