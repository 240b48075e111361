// What the loop needs of a model, whoever serves it.
import { SurefootError } from '../contracts/errors.ts';
import type { ToolSpec } from '../tools/for-models.ts';

export interface ModelCall {
  /** Unique within a chat. */
  id: string;
  tool: string;
  input: unknown;
  /** Why its arguments could not be read. It is then not run, and the model is told so. */
  malformed?: string;
}

export interface Usage {
  input: number;
  /** The part of `input` that came from the provider's cache. */
  cached: number;
  output: number;
}

export interface ModelReply {
  text: string;
  calls: ModelCall[];
  /** Estimated, if the provider gives none. */
  usage: Usage;
  /** What this model needs to be given back with the reply, such as signed reasoning. Any other model ignores it. */
  memo?: {
    model: string;
    content: unknown;
    /** A digest of the prompt, if the reasoning is valid only after that very prompt. */
    prefix?: string;
  };
}

export interface ReplyTurn extends Omit<ModelReply, 'usage'> {
  role: 'assistant';
}

/** One follows for each call of the reply before. */
export interface ResultTurn {
  role: 'tool';
  id: string;
  tool: string;
  text: string;
  failed: boolean;
  /** A PNG in base64. */
  image?: string;
}

export type Turn = { role: 'user'; text: string } | ReplyTurn | ResultTurn;

export interface Prompt {
  /** It and `tools` change only as a skill is loaded or a plugin added. */
  system: string;
  tools: ToolSpec[];
  /** Those that were answered stay as they are and more follow, until the history is full. */
  turns: Turn[];
}

export interface ModelListener {
  signal: AbortSignal;
  onText(delta: string): void;
  /** Something that the user should know, such as a wait before another try. Text streamed before it is void. */
  onNotice(message: string): void;
}

export interface ModelPort {
  /** As `PROVIDER/NAME`. */
  readonly name: string;
  /** Whether it takes pictures. */
  readonly sees: boolean;
  /**
   * Resolves only with a whole reply, and runs no tool, so that trying again can never repeat one.
   * Rejects with a `SurefootError` once trying again is of no use.
   */
  reply(prompt: Prompt, listener: ModelListener): Promise<ModelReply>;
}

/** The prompt does not fit the model. A shorter one may. */
export class ContextOverflow extends SurefootError {
  /** How much of the prompt is likely to fit. */
  readonly share: number;
  /** What is known of the limit. */
  readonly why: string | undefined;

  constructor(model: string, { why, share = 0.6, next }: { why?: string; share?: number; next?: string } = {}) {
    super('failed', `the prompt does not fit the context of ${model}${why ? `: ${why}` : ''}`, {
      next: next ?? 'Give the model a larger context, or take another.',
    });
    this.share = share;
    this.why = why;
  }
}
