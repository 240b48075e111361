// What the code of an action says to the pipeline: first what it is about to do, and then what came of it.
import type { SurefootError } from '../../contracts/errors.ts';
import type { Fact } from '../../contracts/facts.ts';
import type { Expectation } from '../expectations/kind.ts';
import type { Found } from '../locator/locator.ts';
import type { Entry } from '../requests/entries.ts';
import type { Actor } from './actor.ts';

/** An action whose arguments have been checked. */
export interface Plan {
  /** Finds what the action is about, and sends no input. It is called again for as long as none has been sent. */
  resolve(actor: Actor): Promise<ResolvedAction>;
  /** It is itself a navigation, and is called off if it does not commit. */
  navigates?: boolean;
  /** It only changes what can be seen. */
  looks?: boolean;
  /** The URL that it opens. Its evidence is then the whole page, even if the document stays. */
  opens?: string;
  /** It lets the action that raised a dialog go on, and takes over that action's expectations. */
  resumes?: boolean;
  /** The file or folder that it saves to. */
  saves?: string;
}

/** How an action uses its element: it presses it, presses Enter in it, or changes only the element itself. */
export type Use = 'press' | 'enter' | 'edit';

export interface ResolvedAction {
  /** What it does, in the past tense. */
  summary: string;
  /** Its element, and how that is used: by default, `edit`. */
  found?: Found | undefined;
  use?: Use | undefined;
  /** What it puts into its field. */
  entry?: Entry | undefined;
  /** The labels of the options that it will press once they show. */
  choices?: string[];
  /** The message of the confirm or prompt that it accepts. */
  dialog?: string | undefined;
  /** What the page waits behind, which this action gets out of its way. */
  clears?: 'dialog' | 'hold';
  /** The part of its result that holds even if a dialog or a navigation cuts `send` short. */
  progress?: ActionResult;
  /** Sends the input. An action that only reads has none. */
  send?(): Promise<ActionResult | undefined> | Promise<void>;
}

export interface ActionResult {
  /** In place of the one that was foreseen. */
  summary?: string;
  facts?: Fact[];
  /** Why it could not be done, although its input went out. */
  failure?: SurefootError;
  /** How to tell that it worked. It is asked once the page has settled, and again before the next command. */
  readBack?: Expectation;
  /** What the read-back sees may rightly be gone by the next command. */
  readsBackOnce?: boolean;
  /** Input followed the read-back, which therefore proves only a part of the action. */
  wentOn?: boolean;
  /** It left out its last input, so the caller's expectations are not waited for. */
  stoppedShort?: boolean;
  /** A widget's own list came and went, which is no news. */
  openedPopup?: boolean;
  /** Asked once the page has settled, for what no snapshot shows. */
  afterwards?(): Promise<Fact[]>;
}
