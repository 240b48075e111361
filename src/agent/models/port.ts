// Asks a model until there is a whole reply, or trying again is of no use.
import { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { ModelListener, ModelPort, ModelReply, Prompt } from '../model.ts';
import { bindsReasoning, withoutStaleMemos } from './binding.ts';
import type { Endpoint } from './endpoint.ts';
import { type Feature, judge, type RetryableFailure } from './failures.ts';
import { RefusedPictures } from './pictures.ts';
import { PromptedReply, withProtocol } from './prompted.ts';
import { replyOf } from './reply.ts';
import { featuresOf, requestOf } from './request.ts';
import type { SdkModel } from './sdk.ts';
import { receive, streamsOnly } from './stream.ts';
import { ContextWindow } from './window.ts';

export interface Patience {
  /** Each further wait is twice as long. */
  firstWaitMs: number;
  /** If the provider asks for a longer one, the user had better decide. */
  longestWaitMs: number;
  silenceMs: number;
}

/** The losses that the user is told of. */
const DOING_WITHOUT: Partial<Record<Feature, string>> = {
  tools: 'takes no tool calls, so it is asked to write them as JSON',
  pictures: 'takes no pictures, so it goes on without them',
  memos: 'does not take its earlier reasoning back, so it goes on without it',
};

export class Port implements ModelPort {
  readonly name: string;
  readonly #endpoint: Endpoint;
  readonly #model: SdkModel;
  readonly #window: ContextWindow | undefined;
  readonly #patience: Patience;
  readonly #insistsOnTools: boolean;
  /** The features that the endpoint is assumed to accept. None is probed: each is turned off at its first refusal. */
  readonly #takes: Record<Feature, boolean>;
  readonly #refusedPictures = new RefusedPictures();

  constructor(
    endpoint: Endpoint,
    choice: { toolCalls?: 'native' | 'prompted'; vision?: boolean },
    patience: Patience,
    fetcher: typeof fetch,
  ) {
    const { provider, name, baseUrl, key } = endpoint;
    this.name = `${provider.id}/${name}`;
    this.#endpoint = endpoint;
    this.#model = provider.connect(name, { baseURL: baseUrl, apiKey: key?.value ?? '', fetch: streamsOnly(fetcher) });
    this.#window = provider.cutsSilently && new ContextWindow(endpoint, fetcher);
    this.#patience = patience;
    this.#insistsOnTools = choice.toolCalls === 'native';
    this.#takes = {
      tools: choice.toolCalls !== 'prompted',
      pictures: choice.vision ?? provider.hosted,
      memos: true,
      'bare replies': true,
    };
  }

  get sees(): boolean {
    return this.#takes.pictures;
  }

  async reply(whole: Prompt, listener: ModelListener): Promise<ModelReply> {
    let failures = 0;
    while (!listener.signal.aborted) {
      const prompt = this.#refusedPictures.removedFrom(whole);
      try {
        const reply = await this.#ask(prompt, listener);
        this.#refusedPictures.noteTaken(prompt);
        return reply;
      } catch (error) {
        if (listener.signal.aborted) break;
        const dispensable = featuresOf(prompt).filter(
          (feature) => this.#takes[feature] && !(feature === 'tools' && this.#insistsOnTools),
        );
        const failure = judge(error, this.#endpoint, dispensable);
        if (failure instanceof SurefootError) throw failure;
        if ('refused' in failure) {
          this.#takes[failure.refused] = false;
          const loss = DOING_WITHOUT[failure.refused];
          if (loss) listener.onNotice(`${this.name} ${loss}`);
        } else if ('picture' in failure) {
          this.#refusedPictures.noteRefusal(prompt, failure.picture);
          listener.onNotice(`${this.name} refuses a picture, so it goes on without that one${failure.said}`);
        } else {
          await this.#wait(failure, ++failures, listener);
        }
      }
    }
    throw new SurefootError('timeout', `stopped before ${this.name} had replied`, { cause: 'model-silent' });
  }

  async #ask(given: Prompt, { signal, onText }: ModelListener): Promise<ModelReply> {
    const { provider, name } = this.#endpoint;
    const { prompt, prefix } = bindsReasoning(name) ? await withoutStaleMemos(given, this.#takes) : { prompt: given };
    const prompted = this.#takes.tools || prompt.tools.length === 0 ? undefined : new PromptedReply(prompt, onText);
    const request = requestOf(prompted ? withProtocol(prompt) : prompt, {
      memosOf: this.#takes.memos ? this.name : undefined,
      pictures: this.#takes.pictures && (provider.hosted ? 'in results' : 'after results'),
      asText: prompted !== undefined,
      marksOpen: !provider.hosted,
      needsReasoning: !this.#takes['bare replies'],
    });
    await this.#window?.checkBefore(prompt, signal);
    const streamed = await receive(this.#model, provider.adapt?.(request, name) ?? request, {
      signal,
      silenceMs: this.#patience.silenceMs,
      onText: prompted ? (delta) => prompted.hear(delta) : onText,
    });
    await this.#window?.checkAfter(prompt, streamed.usage?.inputTokens.total ?? 0, signal);
    const received = provider.complete?.(streamed) ?? streamed;
    const reply = replyOf(prompted?.finish(received) ?? received, prompt, this.name);
    return reply.memo && prefix ? { ...reply, memo: { ...reply.memo, prefix } } : reply;
  }

  async #wait(
    { what, cause, next, tries, waitMs }: RetryableFailure,
    failures: number,
    listener: ModelListener,
  ): Promise<void> {
    const { firstWaitMs, longestWaitMs } = this.#patience;
    if (waitMs !== undefined && waitMs > longestWaitMs) {
      throw new SurefootError('failed', `${what}, and asks for a wait of ${showWait(waitMs)}`, {
        cause,
        next: 'Try again then, or take another model.',
      });
    }
    if (failures >= tries) throw new SurefootError('failed', `${what} (tried ${failures} times)`, { cause, next });
    // Jitter keeps runs that failed together from retrying together.
    const ms = waitMs ?? firstWaitMs * 2 ** (failures - 1) * (1 + Math.random() / 4);
    listener.onNotice(`${what}; trying again in ${showWait(ms)}`);
    await new Deadline(ms, listener.signal).sleep(ms);
  }
}

function showWait(ms: number): string {
  const seconds = Math.round(ms / 1000);
  return seconds <= 120 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
}
