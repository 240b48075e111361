/** What a person can meet in a table or a batch. */
export type BatchCause = never;
