/** What every input passes on its way to the page. */
export interface Gate {
  /** How many inputs have passed. */
  readonly sent: number;
  /** Whether a ticket let the first input pass, which binds it to what the page showed. */
  readonly ticketed: boolean;
  /** Before the first input: approval, the baseline and the journal. Before every input: the deadline. */
  open(): Promise<void>;
  /** The last input was cancelled before the page saw it. */
  takeBack(): void;
}
