// Keeps a prompt from a server that would drop its oldest messages, the task first, and answer as if nothing had happened.
// The count of tokens in a reply cannot show that: it is taken after the cut, and some versions leave out what was cached.
import { tokensOf } from '../../contracts/lines.ts';
import { tokensIn } from '../context/exchanges.ts';
import { ContextOverflow, type Prompt } from '../model.ts';
import type { Endpoint } from './endpoint.ts';

/** The rest of the window is for the reply. */
const MOST = 0.9;
/** A prompt that was too long is brought down to this share of the window. */
const AIM = 0.75;
/** A count below this share of our estimate is not that of the whole prompt. */
const LEAST_COUNT = 0.6;
/** No window is so small that a prompt of this size is worth the question. */
const ALWAYS_FITS = 1000;
const ASK_MS = 5000;

export class ContextWindow {
  readonly #endpoint: Endpoint;
  readonly #fetch: typeof fetch;
  #length: number | undefined;
  /** The last prompt that fitted, by our estimate and by the server's count. */
  #last: { estimate: number; count: number } | undefined;

  constructor(endpoint: Endpoint, fetcher: typeof fetch) {
    this.#endpoint = endpoint;
    this.#fetch = fetcher;
  }

  /** Spares the model a prompt that would be cut. The server is asked again, since the user may have made room. */
  async checkBefore(prompt: Prompt, signal: AbortSignal): Promise<void> {
    const size = this.#sizeOf(estimateOf(prompt));
    if (this.#length && size > this.#length * MOST) await this.#check(size, signal);
  }

  /** The server knows the length only once it has loaded the model. `count` is the prompt's tokens, by its word. */
  async checkAfter(prompt: Prompt, count: number, signal: AbortSignal): Promise<void> {
    const estimate = estimateOf(prompt);
    await this.#check(Math.max(this.#sizeOf(estimate), count), signal);
    if (count >= estimate * LEAST_COUNT) this.#last = { estimate, count };
  }

  #sizeOf(estimate: number): number {
    if (!this.#last) return estimate;
    const rate = this.#last.count / this.#last.estimate;
    const added = estimate - this.#last.estimate;
    return this.#last.count + added * (added > 0 ? Math.max(1, rate) : rate);
  }

  async #check(size: number, signal: AbortSignal): Promise<void> {
    if (size <= ALWAYS_FITS) return;
    const length = await this.#askLength(signal);
    this.#length = length;
    if (!length || size <= length * MOST) return;
    const { provider, name } = this.#endpoint;
    throw new ContextOverflow(`${provider.id}/${name}`, {
      why: `it holds ${length} tokens, and the server drops the start of a longer prompt without a word`,
      share: (length * AIM) / size,
      next: provider.cutsSilently?.next,
    });
  }

  /** A server that does not tell is taken at its replies. */
  async #askLength(signal: AbortSignal): Promise<number | undefined> {
    const { provider, name, baseUrl, key } = this.#endpoint;
    if (!provider.cutsSilently) return undefined;
    const answer = await this.#fetch(provider.cutsSilently.lengthsAt(baseUrl), {
      headers: key && { authorization: `Bearer ${key.value}` },
      redirect: 'error',
      credentials: 'omit',
      signal: AbortSignal.any([signal, AbortSignal.timeout(ASK_MS)]),
    })
      .then((response) => response.json())
      .catch(() => undefined);
    return provider.cutsSilently.lengthIn(answer, name);
  }
}

function estimateOf({ system, tools, turns }: Prompt): number {
  const memos = turns.flatMap((turn) => (turn.role === 'assistant' && turn.memo ? [turn.memo.content] : []));
  // Most open models take a token for each digit, where our estimate takes one for three.
  const digits = turns.reduce((sum, { text }) => sum + (text.match(/\d\d\d?/g)?.join('').length ?? 0), 0);
  return tokensOf(system + JSON.stringify([tools, memos])) + tokensIn(turns) + digits * 0.6;
}
