// What a caller gives the pipeline besides the plan.
import type { ElementFacts, ElementMeaning } from '../../contracts/engine.ts';
import type { SurefootError } from '../../contracts/errors.ts';
import type { WithheldFact } from '../../contracts/facts.ts';
import type { Outgoing } from '../gate/outgoing.ts';
import type { Unsettled } from '../gate/repeats.ts';
import type { WriteTrace } from '../proof/trace.ts';
import type { Demands } from '../proof/write-case.ts';
import type { Goal } from '../settle/goal.ts';
import type { Page } from '../tab/page.ts';
import type { ActorHooks } from './actor.ts';
import type { Plan, Use } from './plan.ts';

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
  /** Gets what each target meant, for a workflow. */
  meanings?: Record<string, ElementMeaning> | undefined;
  /** Gets how the action's write went, if it sent one. */
  onWrite?: ((trace: WriteTrace) => void) | undefined;
  /** The first input is about to go out. */
  journal(): Promise<void>;
}

/** The guardrails' say in one action. */
export interface Review {
  /** The ticket that runs the action, if one does. */
  readonly ticket: string | undefined;
  /** Throws to stop the action before any input. Says whether it passes on a ticket. */
  control(intent: Intent): Promise<boolean>;
  /** Whether a write that has a risk, or that would be a repeat, may go without a question. */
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
  /** The labels of the options that will be pressed once they show. */
  choices: string[];
  /** The message of the browser's own dialog that the action accepts. */
  dialog?: string | undefined;
  /** The element whose press raised that dialog. */
  raisedBy?: ElementFacts | undefined;
  dryRun?: boolean | undefined;
  /** The risk that the request of this very press had before. */
  knownRisk?: string | undefined;
  /** The write, of unknown fate, that this very press sent before. */
  repeats?: Unsettled | undefined;
}
