import type { Step } from '../step.ts';
import type { Values } from '../template.ts';
import type { Parameters } from './texts.ts';

/** What the code of one step must know of the test around it. */
export interface Context {
  steps: Step[];
  parameters: Parameters;
  /** What the test starts with, as values.ts writes them. */
  values: Values;
  /** The parameters that differ from run to run. */
  unique: Set<string>;
  /** The origin that is the test's `baseURL`. */
  site: string | undefined;
  /** A name for a constant, which no other has. */
  name(stem: string): string;
  /** Tells the user of something that the test cannot check. */
  warn(text: string): void;
}
