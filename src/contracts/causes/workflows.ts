/** What a person can meet in recording, saving or running a workflow. */
export type WorkflowCause =
  | 'no-site-to-record'
  | 'nothing-recorded'
  | 'nothing-to-save'
  | 'sample-unused'
  /** A step's element has no words by which to find it on another day. */
  | 'target-unnamed'
  | 'secret-in-pieces'
  | 'lookup-writes'
  | 'lookup-proves-nothing'
  | 'workflow-missing'
  | 'workflow-taken'
  | 'workflow-unreadable'
  | 'secret-missing'
  /** A value would make a step use another record or another page. */
  | 'value-misplaced';
