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
  memo?: { model: string; content: unknown };
}

export type Turn =
  | { role: 'user'; text: string }
  | ({ role: 'assistant' } & Omit<ModelReply, 'usage'>)
  /** One follows for each call of the reply before. `image` is a PNG in base64. */
  | { role: 'tool'; id: string; tool: string; text: string; failed: boolean; image?: string };

export interface Prompt {
  /** It and `tools` stay the same through a run. */
  system: string;
  tools: ToolSpec[];
  /** From one step to the next, usually only the last of these changes, and more follow. */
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
  constructor(model: string) {
    super('failed', `the prompt does not fit the context of ${model}`, {
      next: 'Give the model a larger context, or take another.',
    });
  }
}
