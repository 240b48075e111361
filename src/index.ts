// The library. Whatever is exported here is kept in every later release.
export { SurefootError } from './contracts/errors.ts';
export type { Fact } from './contracts/facts.ts';
export type { Check, Outcome, Verdict } from './contracts/verdicts.ts';
export type { Expect } from './library/action-types.ts';
export type {
  BatchCheckReply,
  BatchOptions,
  BatchProgress,
  BatchReply,
  BatchRow,
  BatchSource,
  RowStatus,
  WorkflowTool,
} from './library/batch-types.ts';
export { Surefoot } from './library/surefoot.ts';
export type {
  Action,
  ActionOptions,
  ActionReply,
  CallOptions,
  Options,
  RecordingOptions,
  RecordingReply,
  Reply,
} from './library/types.ts';
