// Everything that the pipeline needs to run one action.
import type { ElementFacts, ElementMeaning } from '../../contracts/engine.ts';
import type { SurefootError } from '../../contracts/errors.ts';
import type { WithheldFact } from '../../contracts/facts.ts';
import type { Outgoing } from '../gate/outgoing.ts';
import type { UncertainWrite } from '../gate/repeats.ts';
import type { WriteTrace } from '../proof/trace.ts';
import type { Demands } from '../proof/write-case.ts';
import type { Goal } from '../settle/goal.ts';
import type { Page } from '../tab/page.ts';
import type { ActorHooks } from './actor.ts';
import type { Plan, ToolUse, Use } from './plan.ts';

export interface ActionOrder {
  page: Page;
  plan: Plan;
  goals: Goal[];
  demands: Demands;
  hooks: Hooks;
}

export interface Hooks extends ActorHooks {
  review: Review;
  /** It comes straight after another action of the same call, so the page is as that one left it. */
  follows: boolean;
  /** Filled in with what each target meant, for a workflow. */
  meanings?: Record<string, ElementMeaning> | undefined;
  /** Called with the trace of the action's write, if it sent one. */
  onWrite?: ((trace: WriteTrace) => void) | undefined;
  /** Called when the target is in view, before the review and the baseline. `subject` names the element, if any. */
  beforeInput?(subject: string): Promise<void>;
  /** Called just before the first input, to note that it may have gone out. */
  journal(): Promise<void>;
}

/** The guardrails' review of one action. */
export interface Review {
  /** Set if the action runs because this ticket was confirmed. */
  readonly ticket: string | undefined;
  /** Throws to stop the action before any input. Returns whether a ticket let it pass. */
  checkControl(intent: Intent): Promise<boolean>;
  /** Whether a risky or repeated write may go without asking for approval. */
  permits(write: Outgoing): boolean;
  /** Issues the ticket for the writes that are held. */
  ask(held: Outgoing[], shown: WithheldFact[], withdraw: () => void): Promise<SurefootError>;
}

/** What is about to be sent, for the guardrails to judge. */
export interface Intent {
  url: string;
  use: Use;
  /** The element that was named. `facts` may be of another: its label's control, or the button that Enter presses. */
  target?: { role: string; name: string } | undefined;
  facts?: ElementFacts | undefined;
  tool?: ToolUse | undefined;
  /** The labels of the options that will be pressed once they show. */
  choices: string[];
  /** The message of the browser's own dialog that the action accepts. */
  dialog?: string | undefined;
  /** The element whose press raised that dialog. */
  raisedBy?: ElementFacts | undefined;
  /** How often the control is pressed. */
  times?: number | undefined;
  dryRun?: boolean | undefined;
  /** The risk that this press's request turned out to have on an earlier try. */
  knownRisk?: string | undefined;
  /** The write that this press sent before, if it may have been stored. */
  repeats?: UncertainWrite | undefined;
}
