// All that happens in a run. A chat is the events of its runs, one after another: its history, its evidence and its
// trace are all read from them. They are stored, so a field may be added but never changed.

import type { Next } from '../contracts/advice.ts';
import type { Cause } from '../contracts/errors.ts';
import type { Fact } from '../contracts/facts.ts';
import type { Asked, Proof } from '../contracts/verdicts.ts';
import type { Result } from '../tools/tool.ts';
import type { ModelCall, ModelReply, Usage } from './model.ts';

export type RunStatus =
  /** Every change was followed by an expectation that came true, or by a write that the server showed. */
  | 'verified'
  /** Nothing was changed, and the answer is the model's word. */
  | 'answered'
  /** Something was changed, and nothing proves that it worked. */
  | 'unverified'
  | 'failed'
  /** A write may or may not have happened. */
  | 'unknown'
  | 'needs-user'
  | 'stopped';

export interface RunEnding extends Next {
  status: RunStatus;
  /** Why it has this status, in our words. */
  reason: string;
  /** The weakest proof among the run's writes. Missing if it sent none. */
  proof?: Proof | undefined;
  /** The cause of the error that ended the run, if one did. */
  cause?: Cause | undefined;
  /** The model's last words, which prove nothing. */
  answer: string;
  /** The expectations that came true, each with its action. */
  evidence: string[];
  /** What is unproven, or went wrong and was not made good. */
  doubts: string[];
  /** It was cut short, or left an action in doubt. The chat's next run then goes on with its task and its evidence. */
  unfinished: boolean;
  steps: number;
  usage: Usage;
  ms: number;
}

/** What the context providers have added to the end of a prompt, by their names. */
export type Notes = Record<string, string>;

/** How a task was given in the side panel. */
export interface TaskTerms {
  restraint?: 'read-only' | 'dry-run' | undefined;
  /** The names of the files that it may upload. */
  attached?: string[] | undefined;
  /** It takes the place of the task before it, in the same words or in others. */
  again?: boolean | undefined;
}

export type EventBody =
  | ({ type: 'start'; task: string; model: string } & TaskTerms)
  /** The model is being asked. `tokens` is our estimate of the prompt. */
  | { type: 'step'; step: number; tokens: number }
  /** A piece of the reply, as it streams. It is not stored. */
  | { type: 'text'; delta: string }
  /** `notes` were at the end of the prompt that it answers. */
  | ({ type: 'reply'; ms: number; notes?: Notes | undefined } & ModelReply)
  /** `acts` is whether it may change something. */
  | { type: 'call'; call: ModelCall; acts: boolean }
  /** `deed` is the question without the words that it needs approval. */
  | { type: 'approval'; question: string[]; deed?: string | undefined; asked?: Asked | undefined; approved: boolean }
  /** `text` is what the model gets. An action's `result.data` is its `Outcome`, with `preceding` for several. */
  | { type: 'result'; call: ModelCall; result: Result; text: string; ms: number }
  /** What happened between two calls. `undoing` takes back a verdict. */
  | { type: 'news'; undoing: string[]; notes: string[]; facts: Fact[]; text: string }
  /** The page after a call, for the trace: a PNG in base64. */
  | { type: 'picture'; image: string }
  /** With `aboutServer`, an MCP server or one of its tools is left out of the run. */
  | { type: 'notice'; message: string; aboutServer?: true }
  | ({ type: 'end' } & RunEnding);

/** `at` is in milliseconds since 1970. */
export type RunEvent = EventBody & { at: number };

export type Event<Type> = Extract<RunEvent, { type: Type }>;

/** Cuts the events before each one of a type. */
export function partsFrom<Type extends RunEvent['type']>(
  type: Type,
  events: RunEvent[],
): [Event<Type>, ...RunEvent[]][] {
  const parts: [Event<Type>, ...RunEvent[]][] = [];
  for (const event of events) {
    if (event.type === type) parts.push([event as Event<Type>]);
    else parts.at(-1)?.push(event);
  }
  return parts;
}
