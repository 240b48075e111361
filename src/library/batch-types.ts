// The public types of batches and of workflows as tools. Like those of types.ts, their declarations stand alone.
import type { ActionReply, CallOptions, Reply } from './types.ts';

/** The path of a CSV, XLSX or JSON Lines file, or the rows, whose cells are texts, numbers, booleans, lists or null. */
export type BatchSource = string | readonly object[];

export type RowStatus = 'verified' | 'found' | 'done' | 'unverified' | 'failed' | 'in-doubt' | 'skipped' | 'pending';

/** Most are the flags of `surefoot batch`. */
export interface BatchOptions extends CallOptions {
  /** The column that tells rows apart. By default their whole content does. */
  key?: string;
  /** Only the first rows that are due. */
  limit?: number;
  /** Rows at a time, each in a tab of its own. */
  parallel?: number;
  retryFailed?: boolean;
  /** Asks the lookup before each row, and leaves out those that exist. */
  skipExisting?: boolean;
  /** With false, the lookup is not asked about verified rows afterwards. */
  reconcile?: boolean;
  /** It pauses after this many in a row; 10 by default. */
  maxFailures?: number;
  /** Where the CSV and HTML reports go, less their extensions. Without it none is written. */
  report?: string;
  /** Another record of what was sent, for a new start. By default it has the workflow's name. */
  journal?: string;
  /** The header of each parameter that does not go by its own name. */
  columns?: Record<string, string>;
  sheet?: string;
  dates?: 'dmy' | 'mdy' | 'ymd';
  decimal?: 'point' | 'comma';
  encoding?: string;
  hiddenRows?: boolean;
  /** The address of a Redis, whose workers do the rows. */
  queue?: string;
  /** If it throws, the batch stops as on an abort, and then rejects with that error. */
  onProgress?(progress: BatchProgress): void;
}

export interface BatchRow {
  /** What the journal knows it by. */
  id: string;
  /** Its line in the file, or its place in the list, from 1. */
  line: number;
  status: RowStatus;
  /** By parameter, as `workflow run` takes them. */
  values: Record<string, string>;
  evidence: string[];
  /** What the lookup said, if it was asked. */
  onSite?: boolean | undefined;
  /** What its steps took from the page. */
  read?: Record<string, string> | undefined;
  time?: string | undefined;
}

export interface BatchProgress {
  /** Rows are sent first, and then the lookup is asked about them. */
  phase: 'sending' | 'checking';
  done: number;
  total: number;
  /** The one that has just had its turn. */
  row: BatchRow;
}

export interface BatchReply extends Reply {
  /** `limited`: every row is done, but for those that the limit kept out. */
  status: 'done' | 'limited' | 'incomplete' | 'paused' | 'stopped';
  /** Every row, also those that earlier runs have done. */
  rows: BatchRow[];
  counts: Partial<Record<RowStatus, number>>;
  /** How many rows a later run has still to send. */
  left: number;
  /** Why it paused. */
  pause: string | undefined;
  warnings: string[];
  /** The paths of the reports. */
  reports: string[];
}

export interface BatchCheckReply extends Reply {
  rows: number;
  /** How many would be sent. */
  due: number;
  counts: Partial<Record<RowStatus, number>>;
  /** The header that each parameter is read from. */
  columns: Record<string, string>;
  /** The first rows that would be sent. An empty cell is null. */
  preview: { line: number; values: Record<string, string | number | boolean | string[] | null> }[];
  /** The rows that would not, by their status, each group with its first lines. */
  skipped: { status: RowStatus; overLimit: boolean; rows: number; lines: number[] }[];
  notes: string[];
  warnings: string[];
}

/** A saved workflow, as a tool for a model of the program's own. */
export interface WorkflowTool {
  name: string;
  description: string;
  /** A JSON Schema. */
  inputSchema: { type: 'object'; properties: Record<string, unknown>; required?: string[] };
  /** Takes the model's input as it came. `text` is the answer for the model, also where the input was wrong. */
  call(input: unknown, options?: CallOptions): Promise<Reply & Partial<ActionReply>>;
}
