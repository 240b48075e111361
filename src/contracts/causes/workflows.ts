/** What a person can meet in recording, saving or running a workflow. */
export type WorkflowCause = never;
