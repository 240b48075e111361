// One request, and what came back for it.
import { Deadline } from '../../contracts/deadline.ts';
import { SurefootError } from '../../contracts/errors.ts';
import type { Metadata, SdkModel, SdkRequest, StreamPart } from './sdk.ts';

interface Prose {
  type: 'text' | 'reasoning';
  text: string;
  metadata?: Metadata;
}

export interface RawCall {
  type: 'call';
  id: string;
  tool: string;
  /** As the model wrote them. */
  arguments: string;
  malformed?: string;
  /** Signed reasoning refers to its id. */
  keepsId?: boolean;
  metadata?: Metadata;
}

type Finish = Extract<StreamPart, { type: 'finish' }>;

export interface Received {
  /** In the order of their start. */
  parts: (Prose | RawCall)[];
  finish: Finish['finishReason'];
  usage?: Finish['usage'];
  metadata?: Metadata;
}

/** A reply that is no use, though the provider reported no error. */
export class BadReply extends SurefootError {
  readonly kind: 'redirected' | 'foreign' | 'silent' | 'unfinished' | 'too long' | 'declined' | 'no room';

  /** `words` are the provider's or the model's. */
  constructor(kind: BadReply['kind'], words = '') {
    super('failed', words);
    this.kind = kind;
  }
}

/** A small model can repeat itself for ever, and a local server lets it. */
const MAX_REPLY_CHARS = 400_000;

/** Lets only a stream or an error through. A redirect would take the prompt, and the key, to another host. */
export const streamsOnly =
  (fetcher: typeof fetch): typeof fetch =>
  async (url, init) => {
    const response = await fetcher(url, { ...init, redirect: 'manual', credentials: 'omit' });
    const isRedirect = response.type === 'opaqueredirect' || (response.status >= 300 && response.status < 400);
    if (isRedirect) throw new BadReply('redirected');
    if (response.ok && /html|json/.test(response.headers.get('content-type') ?? '')) {
      throw new BadReply('foreign', await response.text());
    }
    return response;
  };

export async function receive(
  model: SdkModel,
  request: SdkRequest,
  { signal, silenceMs, onText }: { signal: AbortSignal; silenceMs: number; onText(delta: string): void },
): Promise<Received> {
  const connection = new AbortController();
  const soon = <T>(work: PromiseLike<T>) =>
    new Deadline(silenceMs, signal).race(Promise.resolve(work), () => new BadReply('silent'));
  try {
    // Raw chunks show that the server is alive while it has nothing to say.
    const { stream } = await soon(
      model.doStream({ ...request, abortSignal: connection.signal, includeRawChunks: true }),
    );
    const reader = stream.getReader();
    const parts = new Parts();
    while (!signal.aborted) {
      const { value: part } = await soon(reader.read());
      if (!part) break;
      if (part.type === 'error') throw part.error;
      if (part.type === 'finish')
        return { parts: parts.all, finish: part.finishReason, usage: part.usage, metadata: part.providerMetadata };
      if (part.type === 'text-delta' && part.delta) onText(part.delta);
      parts.add(part);
      if (parts.chars > MAX_REPLY_CHARS) return { parts: parts.all, finish: { unified: 'length', raw: undefined } };
    }
    throw new BadReply('unfinished');
  } finally {
    connection.abort();
  }
}

class Parts {
  readonly all: Received['parts'] = [];
  chars = 0;
  readonly #open = new Map<string, Prose>();

  add(part: StreamPart): void {
    if ('delta' in part) this.chars += part.delta.length;
    switch (part.type) {
      case 'text-start':
      case 'text-delta':
      case 'text-end':
        this.#extend('text', part);
        break;
      case 'reasoning-start':
      case 'reasoning-delta':
      case 'reasoning-end':
        this.#extend('reasoning', part);
        break;
      case 'tool-input-start':
        this.all.push({ type: 'call', id: part.id, tool: part.toolName, arguments: '', malformed: 'it was cut off' });
        break;
      case 'tool-call': {
        const { toolCallId: id, toolName: tool, input, providerMetadata: metadata } = part;
        const begun = this.all.findIndex((each) => each.type === 'call' && each.id === id && each.malformed);
        this.all[begun < 0 ? this.all.length : begun] = { type: 'call', id, tool, arguments: input, metadata };
      }
    }
  }

  #extend(type: Prose['type'], part: { type: string; id: string; delta?: string; providerMetadata?: Metadata }): void {
    const key = `${type} ${part.id}`;
    let prose = this.#open.get(key);
    if (!prose || part.type.endsWith('-start')) {
      prose = { type, text: '' };
      this.#open.set(key, prose);
      this.all.push(prose);
    }
    prose.text += part.delta ?? '';
    prose.metadata = part.providerMetadata ?? prose.metadata;
  }
}
