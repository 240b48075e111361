/** The input gate as the mouse and keyboard see it. `pipeline/input-gate.ts` implements it. */
export interface Gate {
  /** How many inputs have passed. */
  readonly sent: number;
  /** Whether a ticket approved the first input. The target's text must then still be exactly what was approved. */
  readonly ticketed: boolean;
  /** Before the first input: approval, the baseline and the journal. Before every input: the deadline. */
  open(): Promise<void>;
  /** The last input was cancelled before the page saw it. */
  takeBack(): void;
}
