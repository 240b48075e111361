// What the code of an action says to the pipeline: first what it is about to do, and then what came of it.
import type { ElementFacts } from '../../contracts/engine.ts';
import type { SurefootError } from '../../contracts/errors.ts';
import type { Fact } from '../../contracts/facts.ts';
import type { Expectation } from '../expectations/kind.ts';
import type { Found } from '../locator/locator.ts';
import type { Entry } from '../requests/entries.ts';
import type { Page } from '../tab/page.ts';
import type { Actor } from './actor.ts';

/** An action whose arguments have been checked. */
export interface Plan {
  /** Finds the action's element, and sends no input. It may be retried until the first input goes out. */
  resolve(actor: Actor): Promise<ResolvedAction>;
  /** It is itself a navigation, and is called off if it does not commit. */
  navigates?: boolean;
  /** It only changes what can be seen. */
  looks?: boolean;
  /** It is a drag or a turn of the wheel, whose result may be only that something has moved. */
  isGesture?: boolean;
  /** The URL that it opens. Its evidence is then the whole page, even if the document stays. */
  opens?: string;
  /** It lets the action that raised a dialog go on, and takes over that action's expectations. */
  resumes?: boolean;
  /** The file or folder that it saves to. */
  saves?: string;
}

/** How an action uses its element: it presses it, presses Enter in it, or changes only the element itself. */
export type Use = 'press' | 'enter' | 'edit';

/** A call of one of the page's own tools, which is reviewed and proven as a press on a control is. */
export interface ToolUse {
  /** The address of the document that offers the tool. */
  url: string;
  /** The tool as a control, with its input as the values of its form. */
  facts: ElementFacts;
  /** The button that it presses, if the tool is a form. */
  button?: ElementFacts | undefined;
  /** The page says so of it. Such a hint can add a risk, and none can take one away. */
  isConsequential: boolean;
  entries: Entry[];
}

export interface ResolvedAction {
  /** What it does, in the past tense. */
  summary: string;
  /** Its element, and how that is used: by default, `edit`. */
  found?: Found | undefined;
  use?: Use | undefined;
  /** It stands in place of an element. */
  tool?: ToolUse;
  /** How often it presses, if more than once. */
  times?: number;
  /** What it puts into its field. */
  entry?: Entry | undefined;
  /** The labels of the options that it will press once they show. */
  choices?: string[];
  /** The message of the confirm or prompt that it accepts. */
  dialog?: string | undefined;
  /** What is blocking the page, if this action removes it. */
  clears?: 'dialog' | 'hold';
  /** The part of its result that holds even if a dialog or a navigation cuts `send` short. */
  progress?: ActionResult;
  /** Sends the input. An action that only reads has none. */
  send?(): Promise<ActionResult | undefined> | Promise<void>;
}

export interface ActionResult {
  /** Replaces the summary that `resolve` gave. */
  summary?: string;
  facts?: Fact[];
  /** Why it could not be done, although its input went out. */
  failure?: SurefootError;
  /** How to tell that it worked. It is asked once the page has settled, and again before the next command. */
  readBack?: Expectation;
  /** Skips the second check, because the value may rightly be gone by the next command. */
  readsBackOnce?: boolean;
  /** Input followed the read-back, which therefore proves only a part of the action. */
  wentOn?: boolean;
  /** It left out its last input, so the caller's expectations are not waited for. */
  stoppedShort?: boolean;
  /** The widget opened and closed its own list, which is not reported as a change. */
  openedPopup?: boolean;
  /** Called once the page has settled, for facts that no snapshot shows. */
  afterwards?(page: Page): Promise<Fact[]>;
}
