/** What every input passes on its way to the page. */
export interface Gate {
  /** How many inputs have passed. */
  readonly sent: number;
  /** Before the first input: approval, the baseline and the journal. Before every input: the deadline. */
  open(): Promise<void>;
  /** The last input was cancelled before the page saw it. */
  takeBack(): void;
}
